// Fetches a descriptor and the files that it includes, and merges them as the standard says.
import { excerpt } from '../../abi/excerpt.ts';
import { isRecord } from '../../abi/normalize.ts';
import { SanctumError } from '../../base/error.ts';
import { type DescriptorFile, type FieldEntry, invalid, parseDescriptor } from './parse.ts';
import { type Descriptor, resolveDescriptor } from './resolve.ts';

/** Gives a URL's text, and throws when there is none. */
export type FetchText = (url: string) => Promise<string>;
export type DescriptorSource = { text: string } | { url: string };

const MAX_INCLUDES = 4;

export async function loadDescriptor(source: DescriptorSource, fetchText: FetchText): Promise<Descriptor> {
  let url = 'url' in source ? urlOf(source.url) : undefined;
  let merged = parseDescriptor('text' in source ? source.text : await download(source.url, fetchText));
  let { includes } = merged;
  for (let count = 0; includes !== undefined; count++) {
    if (count === MAX_INCLUDES) throw invalid(`Its includes form a circle, or go more than ${MAX_INCLUDES} deep.`);
    url = includedUrl(includes, url);
    const included = parseDescriptor(await download(url.href, fetchText));
    merged = merge(included, merged) as DescriptorFile;
    includes = included.includes;
  }
  return resolveDescriptor(merged);
}

export async function download(url: string, fetchText: FetchText): Promise<string> {
  try {
    return await fetchText(url);
  } catch (cause) {
    // The query, and so the cause's own message, may hold a key.
    const { host, pathname } = urlOf(url);
    const name = excerpt(pathname.slice(pathname.lastIndexOf('/') + 1));
    throw new SanctumError('descriptor_unavailable', `${name} could not be read${host && ` from ${host}`}.`, { cause });
  }
}

function urlOf(text: string): URL {
  if (!URL.canParse(text)) throw invalid('Its address is not a URL.');
  return new URL(text);
}

/** A stranger's file must not make the app read local files, or plain HTTP anywhere but where it came from. */
function includedUrl(includes: string, base: URL | undefined): URL {
  if (!URL.canParse(includes, base?.href)) {
    throw invalid(`It includes ${excerpt(includes)}, which can be found only if the descriptor is loaded by URL.`);
  }
  const url = new URL(includes, base);
  if (url.protocol === 'https:' || (url.protocol === base?.protocol && url.host === base.host)) return url;
  throw invalid(`It includes ${excerpt(includes)}, which is neither beside it nor an https URL.`);
}

/** The including file wins. Lists are replaced whole, except that fields are matched by their paths. */
function merge(base: unknown, own: unknown, key?: string): unknown {
  if (own === undefined) return base;
  if (key === 'fields' && Array.isArray(base) && Array.isArray(own)) return mergeFields(base, own);
  if (!isRecord(base) || !isRecord(own)) return own;
  const entries = new Map(Object.entries(base));
  for (const [name, value] of Object.entries(own)) entries.set(name, merge(entries.get(name), value, name));
  // These two exclude each other, so the including file's choice removes the other.
  if (key === 'params' && 'token' in own !== 'tokenPath' in own) entries.delete('token' in own ? 'tokenPath' : 'token');
  return Object.fromEntries(entries);
}

function mergeFields(base: readonly FieldEntry[], own: readonly FieldEntry[]): unknown[] {
  const fields = new Map<unknown, unknown>();
  for (const field of [...base, ...own]) {
    const key = field.path?.replace(/^#\./, '') ?? field;
    fields.set(key, merge(fields.get(key), field));
  }
  return [...fields.values()];
}
