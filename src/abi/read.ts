import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Abi } from 'viem';
import { excerpt } from './excerpt.ts';
import { type Found, findAbis, parseJson, refuseNotVerified } from './files/containers.ts';
import { looksLikeSignatures, parseSignatures } from './files/signatures.ts';
import { maskSource, unreadable } from './files/source.ts';
import { isRecord, normalizeAbi, overLimit } from './normalize.ts';

export type NamedAbi = { name?: string; abi: Abi };

/** Holds a compiler's whole output for a large project, and is still parsed as JSON in well under a second. */
export const MAX_ABI_TEXT = 20_000_000;

const WHAT_TO_PASTE = 'Paste the JSON ABI, a build artifact, function signatures or a Solidity interface.';
const SOLIDITY = /(?:^|[;}])[ \t]*(?:abstract +)?(?:interface|contract|library) +[\w$]+\s*(?:\{|is\b)/m;
/** TypeScript has interfaces too. */
const SCRIPT = /^[ \t]*(?:export|const)\s/m;
const VYPER = /^(?:@external\b|# ?(?:@version|pragma version)\b)/m;

/** The text of a file in UTF-8, or in UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** Every ABI in a dropped or picked file. A huge one is refused unread: UTF-16 takes two bytes a character. */
export async function readAbiBlob(file: Blob): Promise<NamedAbi[]> {
  if (file.size > 2 * MAX_ABI_TEXT) throw overLimit(`${MAX_ABI_TEXT} characters`);
  return readAbis(decodeText(new Uint8Array(await file.arrayBuffer())));
}

/** Every ABI in a pasted or dropped text: at least one, and with distinct names if several. Nothing is evaluated. */
export async function readAbis(text: string): Promise<NamedAbi[]> {
  if (text.length > MAX_ABI_TEXT) throw overLimit(`${MAX_ABI_TEXT} characters`);
  const found = await findInText(text.replace(/\r\n?/g, '\n'));
  if (!found.length) throw unreadable(`No ABI was found. ${WHAT_TO_PASTE}`);
  const filled = found.filter(({ items }) => items.length);
  if (!filled.length) throw unreadable('The ABI is empty: it has no functions, events or errors.');
  const names = distinctNames(filled);
  return filled.map(({ items }, index) => ({
    ...(names[index] && { name: names[index] }),
    abi: normalizeWhole(items),
  }));
}

/** From a service, an odd entry is passed over. From a person it is a mistake, and leaving it out would hide it. */
function normalizeWhole(items: unknown[]): Abi {
  const abi = normalizeAbi(items);
  if (abi.length === items.length) return abi;
  for (const [index, item] of items.entries()) {
    try {
      normalizeAbi([item]);
    } catch {
      const name = isRecord(item) && typeof item.name === 'string' ? ` (${excerpt(item.name)})` : '';
      throw unreadable(
        `Entry ${index + 1} of the ABI${name} is not well formed. Check its type, name, inputs and outputs.`,
      );
    }
  }
  return abi;
}

async function findInText(text: string): Promise<Found[]> {
  const trimmed = text.trim();
  // An explorer's `result` is often copied without the quotes around it.
  const json = parseJson(/^\[\{\\"/.test(trimmed) ? `"${trimmed}"` : trimmed);
  if (json !== undefined) return findAbis(json);

  const source = fencedCode(text) ?? text;
  if (VYPER.test(source)) throw unreadable('Vyper source cannot be read. Paste the output of `vyper -f abi` instead.');
  const masked = maskSource(source);
  if (SOLIDITY.test(masked) && !SCRIPT.test(masked)) {
    const { readSolidity } = await import('./files/solidity.ts');
    return readSolidity(masked);
  }
  if (looksLikeSignatures(source)) return [{ path: [], items: parseSignatures(source) }];

  const { readLiterals } = await import('./files/literals.ts');
  const found = readLiterals(source, masked);
  if (found.length) return found;
  refuseNotVerified(trimmed);
  if (/^(?:0x)?[\da-f]{40,}$/i.test(trimmed.slice(0, 200))) {
    throw unreadable(`This is an address or bytecode, not an ABI. ${WHAT_TO_PASTE}`);
  }
  return [];
}

/** Markdown with all but its code blocks blanked, so that messages keep their line numbers. */
function fencedCode(text: string): string | undefined {
  if (!text.includes('```') && !text.includes('~~~')) return undefined;
  let language: string | undefined;
  const lines = text.split('\n').map((line) => {
    const fence = /^\s*(?:```|~~~)[`~]* ?([\w-]*)[^`~[{]*$/.exec(line.slice(0, 200));
    if (fence) language = language === undefined ? fence[1] : undefined;
    return fence || language === undefined || /^(?:sh|bash|shell|console)$/.test(language) ? '' : line;
  });
  return lines.some(Boolean) ? lines.join('\n') : undefined;
}

/** The contract's own name where that tells it apart, else with its file, else with its position. */
function distinctNames(found: readonly Found[]): (string | undefined)[] {
  const short = found.map(({ path }) => path.at(-1)?.split(':').at(-1));
  if (found.length === 1) return short;
  const long = replaceClashes(short, (index) => found[index]?.path.join(':'));
  return replaceClashes(long, (index) => `${long[index] || 'ABI'}-${index + 1}`);
}

function replaceClashes(
  names: readonly (string | undefined)[],
  longer: (index: number) => string | undefined,
): (string | undefined)[] {
  const counts = new Map<string | undefined, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, index) => (name && counts.get(name) === 1 ? name : longer(index)));
}
