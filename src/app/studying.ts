import type { Connection } from '../chain/connection.ts';
import type { ViewSchema } from '../schema/schema.ts';
import type { OpenedView } from '../view/open.ts';
import { study } from '../view/study.ts';

export function studyView(connection: Connection, view: OpenedView, _signal: AbortSignal): Promise<ViewSchema> {
  return study(connection, view);
}
