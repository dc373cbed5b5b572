import { createHash } from 'node:crypto';

/** A fifth of a corpus's projects, chosen by hash so that nobody picks them, is kept out of tuning. */
export function isSetAside(project: string): boolean {
  return createHash('sha256').update(project).digest().readUInt32BE(0) % 5 === 0;
}
