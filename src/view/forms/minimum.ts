// A minimum that is left empty is found by simulation, so that it is never sent as zero.
import { decodeAbiParameters } from 'viem';
import { SanctumError } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import type { Connection } from '../../chain/connection.ts';
import { NATIVE } from '../../evm/simulation.ts';
import type { Plan } from '../../plan/plan.ts';
import { rehearse } from '../../plan/rehearse.ts';
import type { Review } from '../../plan/review.ts';
import type { Field } from './fields.ts';

/** Each costs two simulations. */
const MAX_CANDIDATES = 6;

/**
 * What a minimum is compared with, given a review in which it was zero. A name can mislead, so a figure is taken only
 * if the call passes with the minimum 1% under it and fails with the minimum 1% over it.
 */
export async function expectedFor(
  connection: Connection,
  field: Field,
  trial: Review,
  planWith: (minimum: bigint) => Plan,
): Promise<bigint> {
  const sizes = (changes: Review['changes']): bigint[] => changes.map(({ amount }) => (amount < 0n ? -amount : amount));
  const own = trial.changes.filter(({ address }) => field.unit && sameAddress(address, field.unit.address ?? NATIVE));
  // A template's minimum is of what is received, so a payment in the same token says nothing of it.
  if (own[0] && own[0].amount > 0n && field.param.meaning.evidence === 'template') return own[0].amount;

  const words = Math.min(MAX_CANDIDATES, Math.floor((trial.returned.length - 2) / 64));
  const returned =
    words > 0 ? (decodeAbiParameters(new Array(words).fill({ type: 'uint256' }), trial.returned) as bigint[]) : [];
  const gains = sizes(trial.changes.filter(({ amount }) => amount > 0n));
  const most = 2n ** BigInt(Number(/\d+/.exec(field.param.abi_type)?.[0] ?? 256) - 1);
  const candidates = [...new Set([...sizes(own), ...gains, ...returned.reverse()])].filter(
    (size) => size > 0n && size < most / 2n,
  );
  const passes = async (minimum: bigint): Promise<boolean> =>
    !(await rehearse(connection, planWith(minimum), { tokens: [], allowances: [], queries: [] })).failure;
  for (const size of candidates.slice(0, MAX_CANDIDATES)) {
    const [under, over] = await Promise.all([passes((size * 99n) / 100n), passes((size * 101n) / 100n + 1n)]);
    if (under && !over) return size;
  }
  throw new SanctumError(
    'no_minimum',
    `The simulation did not show what "${field.param.label}" limits. Type it yourself.`,
  );
}
