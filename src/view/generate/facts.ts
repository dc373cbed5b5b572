import type { Address } from 'viem';
import type { Connection } from '../../chain/connection.ts';
import { type Answer, answerOf, ask } from '../../chain/query.ts';
import type { Read } from '../../schema/schema.ts';

/** What one deployment has answered, by read id. Code is shared between clones, and none of this is. */
export type Facts = Readonly<Record<string, Answer | undefined>>;

/** The getters that most often decide what else to read. Each one that hits saves a round trip. */
const COMMON_GETTERS =
  'name symbol decimals token0 token1 fee asset underlying token want stakingToken rewardsToken rewardToken lp_token ' +
  'crv_token baseToken numAssets poolLength proposalCount getPoolId getVault getReservesList ADDRESSES_PROVIDER';

export function idOf({ to, fn, args }: Omit<Read, 'returns'>): string {
  const call = args?.length ? `${fn.slice(0, fn.indexOf('('))}(${args})` : fn;
  return to ? `${to}.${call}` : call;
}

/** A fact is decoded as each reader expects it, since it may have been asked for before its type was known. */
export function factOf(facts: Facts, id: string, returns: string): readonly unknown[] {
  const known = facts[id];
  const answer = known?.ok ? answerOf({ returns }, known) : undefined;
  return answer?.ok ? answer.values : [];
}

/** Asked before the ABI is known. A template uses a fact only if the ABI has its getter. */
export async function readFacts(connection: Connection, to: Address): Promise<Facts> {
  const learn = async (reads: Omit<Read, 'returns'>[]): Promise<Facts> => {
    const { answers } = await ask(
      connection,
      reads.map((read) => ({ ...read, to, returns: 'uint256' })),
    );
    return Object.fromEntries(reads.map((read, index) => [idOf(read), answers[index]]));
  };
  const facts = await learn(COMMON_GETTERS.split(' ').map((name) => ({ fn: `${name}()` })));
  const assets = reserveAssets(facts);
  if (assets.length === 0) return facts;
  // An Aave market is behind a proxy, so these arrive while that is still being followed.
  return { ...facts, ...(await learn(assets.map((asset) => ({ fn: 'getReserveData(address)', args: [asset] })))) };
}

/** An Aave market's assets, up to Aave's own limit. */
export function reserveAssets(facts: Facts): Address[] {
  const [assets = []] = factOf(facts, 'getReservesList()', 'address[]') as Address[][];
  return assets.slice(0, 128);
}

/** What a Uniswap-like pool says of itself. */
export function poolFacts(facts: Facts): { token0?: Address; token1?: Address; fee?: bigint } {
  return {
    token0: factOf(facts, 'token0()', 'address')[0] as Address | undefined,
    token1: factOf(facts, 'token1()', 'address')[0] as Address | undefined,
    fee: factOf(facts, 'fee()', 'uint256')[0] as bigint | undefined,
  };
}
