import { Hono } from 'hono';
import { keccak256, toHex } from 'viem';
import { formatAbiItem } from 'viem/utils';
import type { VerifiedContract } from '../build/deployment.ts';

type Kind = 'function' | 'event';
type Index = Map<string, Set<string>>;

const HASH_PATTERNS: Record<Kind, RegExp> = { function: /^0x[0-9a-f]{8}$/i, event: /^0x[0-9a-f]{64}$/i };

/** The look-up of Sourcify's signature database, over the verified contracts alone. */
export function signatureRoutes(contracts: VerifiedContract[]): Hono {
  // Hashing every signature would slow each start for a route that is seldom used.
  let index: Index | undefined;

  return new Hono().get('/signature-database/v1/lookup', (c) => {
    index ??= indexSignatures(contracts);
    const result: Record<Kind, Record<string, unknown>> = { function: {}, event: {} };
    for (const kind of ['function', 'event'] as const) {
      for (const hash of (c.req.query(kind) ?? '').split(',').filter(Boolean)) {
        // The real service answers a malformed hash with 500, and a miss with null for functions but [] for events.
        if (!HASH_PATTERNS[kind].test(hash)) return c.json({ ok: false, error: `Invalid ${kind} hash '${hash}'` }, 500);
        const names = [...(index.get(hash.toLowerCase()) ?? [])];
        const matches = names.map((name) => ({ name, filtered: false, hasVerifiedContract: true }));
        result[kind][hash] = kind === 'function' && matches.length === 0 ? null : matches;
      }
    }
    return c.json({ ok: true, result });
  });
}

/** Functions and errors by selector, events by topic. */
function indexSignatures(contracts: VerifiedContract[]): Index {
  const index: Index = new Map();
  for (const item of contracts.flatMap(({ abi }) => abi)) {
    if (item.type !== 'function' && item.type !== 'error' && item.type !== 'event') continue;
    const signature = formatAbiItem(item);
    const hash = keccak256(toHex(signature));
    const key = item.type === 'event' ? hash : hash.slice(0, 10);
    index.set(key, (index.get(key) ?? new Set<string>()).add(signature));
  }
  return index;
}
