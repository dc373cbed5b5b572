import { SanctumError } from '../../base/error.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { generateSchema } from '../../view/generate/generate.ts';
import { readAbiFile } from '../abi-file.ts';
import type { ViewOptions } from './view.ts';

/** The schema of a deployed contract, or of an ABI alone, which needs no chain. */
export async function schema(target: string | undefined, options: ViewOptions): Promise<ViewSchema> {
  if (target !== undefined) return (await (await import('./view.ts')).openTarget(target, options)).schema;
  if (options.abi === undefined) throw new SanctumError('usage', 'Give an address, or an ABI with --abi FILE.');
  return generateSchema(await readAbiFile(options.abi, options.contract)).schema;
}
