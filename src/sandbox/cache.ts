import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import envPaths from 'env-paths';
import { messageOf, SanctumError } from '../base/error.ts';

export interface CacheEntry<T> {
  /** Starts the file's name, for whoever looks in the directory. */
  name: string;
  /** Everything that the value depends on. */
  inputs: unknown;
  produce(): Promise<T>;
  onWait?(): void;
}

const LOCK_POLL_MS = 200;
/** Longer than a build should take, so an older lock names a process id that has since been reused. */
const LOCK_LIFETIME_MS = 180_000;

export function cacheDirectory(): string {
  return process.env.SANCTUM_CACHE_DIR || envPaths('sanctum', { suffix: '' }).cache;
}

/**
 * Reads a JSON value from the disk cache, or produces and stores it. Gzip's checksum exposes a damaged file. Files
 * appear by renaming, so the lock only saves duplicate work: nothing breaks if two processes both produce a value.
 */
export async function cached<T>({ name, inputs, produce, onWait }: CacheEntry<T>): Promise<T> {
  const file = join(cacheDirectory(), `${name}-${digest(inputs)}.json.gz`);
  const lock = `${file}.lock`;
  for (let attempt = 0; ; attempt++) {
    const stored = await read<T>(file);
    if (stored) return stored.value;
    if (await takeLock(lock)) break;
    if (attempt === 0) onWait?.();
    await sleep(LOCK_POLL_MS);
  }
  try {
    const value = await produce();
    await write(file, value);
    return value;
  } finally {
    await rm(lock, { force: true });
  }
}

function digest(inputs: unknown): string {
  const json = JSON.stringify(inputs, (_, value: unknown) => (typeof value === 'bigint' ? `${value}n` : value));
  return createHash('sha256').update(json).digest('hex').slice(0, 16);
}

async function read<T>(file: string): Promise<{ value: T } | undefined> {
  try {
    return { value: JSON.parse(gunzipSync(await readFile(file)).toString()) };
  } catch {
    return undefined;
  }
}

async function write(file: string, value: unknown): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, gzipSync(JSON.stringify(value), { level: 1 }));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw unwritable(error);
  }
}

async function takeLock(lock: string): Promise<boolean> {
  await mkdir(cacheDirectory(), { recursive: true }).catch((error: unknown) => Promise.reject(unwritable(error)));
  try {
    await writeFile(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw unwritable(error);
    if (await isAbandoned(lock)) await rm(lock, { force: true });
    return false;
  }
}

async function isAbandoned(lock: string): Promise<boolean> {
  try {
    if (Math.abs(Date.now() - (await stat(lock)).mtimeMs) > LOCK_LIFETIME_MS) return true;
    const holder = Number(await readFile(lock, 'utf8'));
    // Signal 0 only asks whether the process exists.
    if (holder > 0) process.kill(holder, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function unwritable(cause: unknown): SanctumError {
  const message = `Cannot write the sandbox's cache (${messageOf(cause)}). Set SANCTUM_CACHE_DIR to a writable directory.`;
  return new SanctumError('cache_unwritable', message, { cause });
}
