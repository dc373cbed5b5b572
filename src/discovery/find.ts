import type { Address } from 'viem';
import { z } from 'zod';
import type { Sighting } from './score.ts';

const address = z.custom<Address>((value) => typeof value === 'string' && /^0x[0-9a-f]{40}$/.test(value));

export const findShape = z.object({
  address,
  name: z.string(),
  /** A `mention` is a contract whose event named the account in someone else's transaction, which anyone can fake. */
  via: z.enum(['factory', 'account', 'mention']),
  pool: z
    .object({
      protocol: z.string(),
      tokens: z.tuple([address, address]),
      fee: z.number().int().nonnegative().optional(),
    })
    .optional(),
  /** Whose counterparty it is. */
  account: address.optional(),
  block: z.bigint(),
  foundAt: z.number(),
  /** `unnamed` waits for its tokens' symbols, and `generated` has a view. */
  stage: z.enum(['unnamed', 'named', 'generated']),
  interest: z.number(),
  touchedAt: z.number(),
  hits: z.number(),
  sightings: z.array(
    z.object({
      transaction: z.string(),
      block: z.bigint(),
      at: z.number(),
      score: z.number(),
      isInteraction: z.boolean(),
    }),
  ),
});

/** A discovered contract. Addresses are in lower case. */
export type Find = z.infer<typeof findShape>;
export type Origin = Pick<Find, 'address' | 'name' | 'via' | 'pool' | 'account' | 'block' | 'foundAt'>;

const HOUR_MS = 3_600_000;
const INTEREST: Record<Find['via'], { start: number; halfLife: number }> = {
  account: { start: 0.8, halfLife: 24 * HOUR_MS },
  factory: { start: 0.3, halfLife: HOUR_MS },
  mention: { start: 0.3, halfLife: HOUR_MS },
};
const MAX_SIGHTINGS = 6;

export function newFind(origin: Origin, now: number): Find {
  const stage = origin.pool ? 'unnamed' : 'named';
  return { ...origin, stage, interest: INTEREST[origin.via].start, touchedAt: now, hits: 0, sightings: [] };
}

/** Interest decides what is kept. It fades, and more slowly for a contract that is used often. */
export function interestOf({ via, account, interest, touchedAt, hits }: Find, now: number): number {
  const halfLife = INTEREST[account && via !== 'mention' ? 'account' : via].halfLife * (1 + Math.log(hits || 1));
  return interest * Math.exp((-Math.LN2 * Math.max(0, now - touchedAt)) / halfLife);
}

/** The account itself has dealt with the contract. */
export function usedBy(find: Find, account: Address, now: number): Find {
  const interest = Math.max(interestOf(find, now), INTEREST.account.start);
  return { ...find, via: find.via === 'mention' ? 'account' : find.via, account, interest, touchedAt: now };
}

/** A transaction is seen first in the logs and again with its receipt, and counts once. */
export function withSighting(find: Find, sighting: Sighting): Find {
  const known = find.sightings.find(({ transaction }) => transaction === sighting.transaction);
  const score = Math.max(sighting.score, known?.score ?? 0);
  const isInteraction = sighting.isInteraction || known?.isInteraction === true;
  // One that scores no higher than a later one can never be the highest again.
  const others = find.sightings.filter(
    (other) => other !== known && (other.score > score || other.block >= sighting.block || !isInteraction),
  );
  const kept = others.sort((a, b) => b.score - a.score).slice(0, MAX_SIGHTINGS - 1);
  return {
    ...find,
    sightings: [...kept, { ...sighting, score, isInteraction }],
    interest: Math.min(1, interestOf(find, sighting.at) + (score - (known?.score ?? 0)) / 10),
    touchedAt: sighting.at,
    hits: find.hits + (known ? 0 : 1),
  };
}
