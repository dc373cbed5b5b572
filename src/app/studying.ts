import { messageOf } from '../base/error.ts';
import type { Connection } from '../chain/connection.ts';
import type { ViewSchema } from '../schema/schema.ts';
import type { OpenedView } from '../view/open.ts';
import { type Lesson, study } from '../view/study.ts';
import { database } from './database.ts';

export interface Studied {
  schema: ViewSchema;
  hasDescriptor: boolean;
}

export async function studyView(connection: Connection, view: OpenedView, _signal: AbortSignal): Promise<Studied> {
  const descriptor = await descriptorLesson(view.schema);
  const schema = await study(connection, view, descriptor ? [descriptor] : []);
  return { schema, hasDescriptor: descriptor !== undefined };
}

async function descriptorLesson(schema: ViewSchema): Promise<Lesson | undefined> {
  if (!(await database.descriptors.get(schema.protocol_id).catch(() => undefined))) return undefined;
  const { keptDescriptor } = await import('./descriptors.ts');
  return keptDescriptor(schema).catch((error) => noting(`Your descriptor is not being used. ${messageOf(error)}`));
}

function noting(note: string): Lesson {
  return (schema) => ({ ...schema, notes: [...schema.notes, note] });
}
