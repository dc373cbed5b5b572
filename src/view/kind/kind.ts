import type { Abi } from 'viem';
import type { Kind } from '../../schema/schema.ts';
import { nft, token } from './assets.ts';
import { type Clues, cluesOf } from './clues.ts';
import { dex, lending, staking, vault } from './finance.ts';
import { bridge, governance, oracle, other } from './infrastructure.ts';
import { ENOUGH } from './strength.ts';

/** A tie goes to the earlier kind: what a contract does says more than the token standard that it follows. */
const EVIDENCE: readonly [Kind, (clues: Clues) => number][] = [
  ['other', other],
  ['bridge', bridge],
  ['governance', governance],
  ['lending', lending],
  ['dex', dex],
  ['vault', vault],
  ['staking', staking],
  ['oracle', oracle],
  ['nft', nft],
  ['token', token],
];

/** The kind with the most evidence in the ABI. Names can lie, so this picks a layout and vouches for nothing. */
export function kindOf(abi: Abi): Kind {
  const clues = cluesOf(abi);
  let best: Kind = 'other';
  let most = ENOUGH - 1;
  for (const [kind, weigh] of EVIDENCE) {
    const points = weigh(clues);
    if (points > most) [best, most] = [kind, points];
  }
  return best;
}
