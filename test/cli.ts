import { execFile } from 'node:child_process';

/** Runs the built command. `input` goes to its standard input. */
export function sanctum(args: string[], input = ''): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((done) => {
    const child = execFile(
      process.execPath,
      ['dist/cli/sanctum.js', ...args],
      { maxBuffer: 1e8 },
      (error, stdout, stderr) => done({ code: Number(error?.code ?? 0), stdout, stderr }),
    );
    child.stdin?.end(input);
  });
}
