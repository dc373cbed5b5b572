import { createReadStream } from 'node:fs';
import { overLimit } from '../abi/normalize.ts';
import { decodeText, MAX_ABI_TEXT, type NamedAbi, readAbis } from '../abi/read.ts';
import { messageOf, SanctumError } from '../base/error.ts';

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory, not a file',
  EACCES: 'permission is denied',
};

/** The ABI in a file, or on standard input for `-`. Where the file holds several, `contract` must choose. */
export async function readAbiFile(path: string, contract?: string): Promise<NamedAbi> {
  const label = path === '-' ? 'Standard input' : path;
  const abis = await readAbis(decodeText(await readBytes(path)));
  const [only] = abis.length === 1 ? abis : [];
  // A lone ABI without a name has nothing to contradict the choice.
  const chosen = contract && (!only || only.name) ? abis.find(({ name }) => name === contract) : only;
  if (chosen) return chosen;

  const names = abis.map(({ name }) => name).join(', ');
  if (contract) throw new SanctumError('unknown_contract', `${label} has no contract ${contract}. It holds: ${names}.`);
  throw new SanctumError(
    'ambiguous_contract',
    `${label} holds several contracts: ${names}. Choose one with --contract NAME.`,
  );
}

/** Streamed, so that a huge file or an endless pipe is refused without being read whole. */
async function readBytes(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      // UTF-16 takes two bytes a character.
      if (size > 2 * MAX_ABI_TEXT) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    const reason = READ_FAILURES[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new SanctumError('unreadable_file', `Cannot read ${path}: ${reason}.`, { cause });
  }
  if (size > 2 * MAX_ABI_TEXT) throw overLimit(`${MAX_ABI_TEXT} characters`);
  return Buffer.concat(chunks);
}
