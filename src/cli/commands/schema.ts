import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { messageOf, SanctumError } from '../../base/error.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { generateSchema } from '../../view/generate/generate.ts';
import { addMeanings } from '../../view/meaning/meanings.ts';
import type { Lesson } from '../../view/study.ts';
import { readAbiFile } from '../abi-file.ts';
import type { ViewOptions } from './view.ts';

export interface SchemaOptions extends ViewOptions {
  /** A file, a URL or `registry`. */
  descriptor?: string;
  draft?: boolean;
}

/** The schema of a deployed contract, or of an ABI alone, which needs no chain. */
export async function schema(target: string | undefined, options: SchemaOptions): Promise<object> {
  const made = await (target === undefined ? ofAbi(options) : ofContract(target, options));
  return options.draft ? (await import('../../view/descriptor/draft.ts')).draftDescriptor(made) : made;
}

async function ofAbi(options: SchemaOptions): Promise<ViewSchema> {
  if (options.abi === undefined) throw new SanctumError('usage', 'Give an address, or an ABI with --abi FILE.');
  const given = await readAbiFile(options.abi, options.contract);
  const named = addMeanings(generateSchema(given).schema, given.abi);
  return (await descriptorLesson(named, options))(named);
}

async function ofContract(target: string, options: SchemaOptions): Promise<ViewSchema> {
  const [{ openTarget }, { isWorthProbing, noting, study, UNPROBED }] = await Promise.all([
    import('./view.ts'),
    import('../../view/study.ts'),
  ]);
  const { connection, ...view } = await openTarget(target, options);
  const lessons = [await descriptorLesson(view.schema, options)];
  if (isWorthProbing(view.schema)) {
    const [{ probeContract }, { applyFindings }] = await Promise.all([
      import('../../view/probe/probe.ts'),
      import('../../view/probe/apply.ts'),
    ]);
    const behaviour = await probeContract(connection, view.contract, view.schema).then(
      (findings): Lesson =>
        (current) =>
          applyFindings(current, findings),
      (error) => noting(`${UNPROBED} ${messageOf(error)}`),
    );
    lessons.push(behaviour);
  }
  return study(connection, view, lessons);
}

async function descriptorLesson(about: ViewSchema, { descriptor: source, offline }: SchemaOptions): Promise<Lesson> {
  if (source === undefined) return (current) => current;
  const [{ descriptorFrom, fetchText }, { applyDescriptor }] = await Promise.all([
    import('../../view/descriptor/source.ts'),
    import('../../view/descriptor/apply.ts'),
  ]);
  const isRemote = source === 'registry' || /^https?:/.test(source);
  if (isRemote && offline) throw new SanctumError('usage', 'With --offline, a descriptor must be a file.');
  const read = (url: string): Promise<string> => {
    if (url.startsWith('file:')) return readFile(new URL(url), 'utf8');
    return offline ? Promise.reject(new Error('offline')) : fetchText(url);
  };
  const descriptor = await descriptorFrom(
    source === 'registry' ? source : { url: isRemote ? source : pathToFileURL(source).href },
    about,
    read,
  );
  return (current) => applyDescriptor(current, descriptor);
}
