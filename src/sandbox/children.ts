import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Child {
  process: ChildProcess;
  /** Settles when the process is gone. `output` is the end of its standard error, or why it could not start. */
  ended: Promise<{ code: number | null; output: string }>;
  stop(): Promise<void>;
}

const KEPT_OUTPUT_CHARACTERS = 2_000;
const isWindows = process.platform === 'win32';
const running = new Set<Child>();
const scratchDirectories = new Set<string>();

process.once('exit', () => {
  for (const child of running) child.process.kill('SIGKILL');
  for (const directory of scratchDirectories) rmSync(directory, { recursive: true, force: true });
});

/** Starts a process that cannot outlive this one. */
export function startChild(command: string, args: string[], options: SpawnOptions = {}): Child {
  // Its own process group keeps the terminal's Ctrl+C from reaching it first and looking like a crash.
  const spawned = spawn(command, args, { detached: !isWindows, stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const watchdog = watchOver(spawned);
  let output = '';
  spawned.stdout?.resume();
  spawned.stderr?.on('data', (chunk: Buffer) => {
    output = (output + chunk.toString()).slice(-KEPT_OUTPUT_CHARACTERS);
  });
  spawned.on('error', (error) => {
    output = error.message;
  });

  const child: Child = {
    process: spawned,
    ended: new Promise<number | null>((resolve) => spawned.once('close', resolve)).then(async (code) => {
      await watchdog?.dismiss();
      running.delete(child);
      return { code, output: output.trim() };
    }),
    async stop() {
      spawned.kill('SIGKILL');
      await child.ended;
    },
  };
  running.add(child);
  return child;
}

export async function stopAllChildren(): Promise<void> {
  await Promise.all([...running].map((child) => child.stop()));
}

/** Lends a temporary directory, which is removed even if the process exits meanwhile. */
export async function withScratchDirectory<T>(use: (directory: string) => Promise<T>): Promise<T> {
  const directory = await mkdtemp(join(tmpdir(), 'sanctum-'));
  scratchDirectories.add(directory);
  try {
    return await use(directory);
  } finally {
    await rm(directory, { recursive: true, force: true });
    scratchDirectories.delete(directory);
  }
}

/**
 * No handler runs when Node is killed outright or runs out of memory, but its pipes always close. A shell waits on
 * one and then kills the child. Windows needs none of this: there, children share their parent's job object.
 */
function watchOver({ pid }: ChildProcess): { dismiss(): Promise<void> } | undefined {
  if (isWindows || pid === undefined) return undefined;
  const shell = spawn('/bin/sh', ['-c', `read -r _; kill -9 ${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const gone = new Promise((resolve) => shell.once('exit', resolve).once('error', resolve));
  return {
    async dismiss() {
      shell.kill('SIGKILL');
      await gone;
    },
  };
}
