import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { serve } from '../../e2e/support/fixtures.ts';

/** Resolves to what Node printed. */
export async function node(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 26 })).stdout;
}

export function sanctum(...args: string[]): Promise<string> {
  return node('dist/cli/sanctum.js', ...args);
}

/** Without the trader the chain stands still, so the figures that a page should show are known. */
export async function withSandbox<Result>(
  { trader = false }: { trader?: boolean },
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const { url, child, stop } = await serve('--no-open', ...(trader ? [] : ['--no-trader']));
  // A crash of the benchmark must not leave a chain running.
  const abandon = (): void => void child.kill('SIGINT');
  process.once('exit', abandon);
  try {
    return await use(url);
  } finally {
    process.off('exit', abandon);
    await stop();
  }
}
