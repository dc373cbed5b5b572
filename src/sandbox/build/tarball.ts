import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SanctumError } from '../../base/error.ts';
import { startChild, withScratchDirectory } from '../children.ts';
import type { Pin } from './pins.ts';

/** Downloads a package with the user's npm and registry settings. Nothing is installed and no script runs. */
export function fetchTarball(pin: Pin): Promise<Buffer> {
  return withScratchDirectory(async (directory) => {
    const args = ['pack', pin.spec, '--ignore-scripts', '--prefer-offline', '--loglevel=error', '--no-update-notifier'];
    const { code, output } = await startChild('npm', args, { cwd: directory, shell: process.platform === 'win32' })
      .ended;
    const file = (await readdir(directory)).find((name) => name.endsWith('.tgz'));
    if (code !== 0 || !file) {
      // npm's other lines can quote a registry URL with a token in it.
      const reason = /\bE[A-Z0-9_]{3,}\b/.exec(output)?.[0] ?? `exit code ${code}`;
      const message = `Could not download ${pin.spec} (${reason}). The sandbox's first start needs npm and its registry.`;
      throw new SanctumError('download_failed', message);
    }
    const tarball = await readFile(join(directory, file));
    checkIntegrity(pin, tarball);
    return tarball;
  });
}

export function checkIntegrity({ spec, integrity }: Pin, tarball: Buffer): void {
  if (`sha512-${createHash('sha512').update(tarball).digest('base64')}` === integrity) return;
  throw new SanctumError(
    'integrity_mismatch',
    `The download of ${spec} does not match its pinned hash, so it was not used.`,
  );
}

/** Reads the wanted files into memory, by their paths below the archive's top directory. */
export async function unpack(tarball: Buffer, wanted: (path: string) => boolean): Promise<Map<string, Buffer>> {
  const { Parser } = await import('tar');
  const inner = (path: string): string => path.slice(path.indexOf('/') + 1);
  const files = new Map<string, Buffer>();
  return new Promise((resolve, reject) => {
    const parser = new Parser({
      filter: (path) => wanted(inner(path)),
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        entry.on('data', (chunk: Buffer) => chunks.push(chunk));
        entry.on('end', () => files.set(inner(entry.path), Buffer.concat(chunks)));
      },
    });
    parser.on('error', reject).on('end', () => resolve(files));
    feed(tarball, parser).catch(reject);
  });
}

/** Small enough that one slice inflates to a few megabytes; the largest archive inflates to hundreds. */
const SLICE_BYTES = 256 * 1024;

async function feed(tarball: Buffer, sink: { write(chunk: Buffer): void; end(): void }): Promise<void> {
  for (let start = 0; start < tarball.length; start += SLICE_BYTES) {
    sink.write(tarball.subarray(start, start + SLICE_BYTES));
    // Lets signal handlers and the other downloads run.
    await new Promise(setImmediate);
  }
  sink.end();
}
