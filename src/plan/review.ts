import type { Address, Hex } from 'viem';
import { SanctumError } from '../base/error.ts';
import { addressBook } from '../chain/address-book.ts';
import { sameAddress } from '../chain/calls.ts';
import type { Connection } from '../chain/connection.ts';
import { readPrices } from '../chain/prices.ts';
import type { Query } from '../chain/query.ts';
import { ANVIL_ACCOUNTS, SANDBOX_CHAIN_ID } from '../chain/sandbox.ts';
import { readTokens } from '../chain/tokens.ts';
import { NATIVE } from '../evm/simulation.ts';
import { findToken } from '../schema/format.ts';
import { multiply, type Ratio, ratio, shift } from '../schema/ratio.ts';
import type { Token } from '../schema/schema.ts';
import { approvalStep } from './approvals.ts';
import type { Plan, Step } from './plan.ts';
import { isSameAllowance, type Rehearsal, rehearse, type Watch, widen } from './rehearse.ts';
import type { Transfers } from './transfers.ts';

export interface Change {
  address: Address;
  /** Missing when the token does not say its decimals. */
  token: Token | undefined;
  /** Negative when it leaves the wallet. */
  amount: bigint;
  dollars?: Ratio;
}

/** What a plan would do if it were mined now. */
export interface Review
  extends Pick<Rehearsal, 'failure' | 'before' | 'after'>,
    Pick<Transfers, 'nfts' | 'operators' | 'grants'> {
  /** The plan to send. Its approvals may be smaller than those that came in. */
  plan: Plan;
  changes: Change[];
  allowances: { address: Address; token: Token | undefined; spender: Address; left: bigint }[];
  /** What the last step returned. */
  returned: Hex;
  gas: bigint;
  /** In the native currency, at the present gas price. */
  fee: bigint;
  feeDollars?: Ratio;
}

/** A reset, a smaller approval and newly seen tokens each take one more run. */
const MAX_REHEARSALS = 4;
/** Basis points over what a repayment pulls now. At 5% a year, that is the interest of 17 hours. */
const INTEREST_MARGIN = 1n;

/** Simulates a plan, and lowers each approval to what is really pulled. `queries` are answered before and after it. */
export async function reviewPlan(connection: Connection, draft: Plan, queries: readonly Query[] = []): Promise<Review> {
  refusePublicKeys(draft);
  const wrapped = addressBook(draft.chainId).wrappedNative;
  const approvals = draft.steps.flatMap((step) => step.approval ?? []);
  let plan = draft;
  let watch: Watch = { tokens: draft.moves, allowances: approvals, queries };
  for (let run = 1; ; run++) {
    const mentioned = [...watch.tokens, ...watch.allowances.map(({ token }) => token)];
    const [rehearsal, gasPrice, learned, prices] = await Promise.all([
      rehearse(connection, plan, watch),
      connection.rpc.request<Hex>({ method: 'eth_gasPrice' }),
      readTokens(
        connection,
        mentioned.filter((token) => !findToken(draft.tokens, token)),
      ),
      readPrices(connection, wrapped ? [...watch.tokens, wrapped] : watch.tokens),
    ]);
    const steps = mendApprovals(plan, rehearsal);
    const wider = widen(watch, rehearsal);
    if (run < MAX_REHEARSALS && (steps !== plan.steps || wider !== watch)) {
      plan = { ...plan, steps };
      watch = wider;
      continue;
    }
    const tokens = [...plan.tokens, ...learned, { address: NATIVE, symbol: connection.chain.native, decimals: 18 }];
    const worth = (address: Address, amount: bigint): Ratio | undefined => {
      const price = prices.get((sameAddress(address, NATIVE) ? (wrapped ?? '') : address).toLowerCase());
      const token = findToken(tokens, address);
      return price && token && multiply(price, shift(ratio(amount), -token.decimals));
    };
    const gas = rehearsal.results.reduce((sum, result) => sum + result.gasUsed, 0n);
    const fee = gas * BigInt(gasPrice);
    const { failure, before, after, transfers } = rehearsal;
    return {
      ...{ plan, failure, before, after, gas, fee, feeDollars: worth(NATIVE, fee) },
      returned: rehearsal.results.at(-1)?.data ?? '0x',
      nfts: transfers.nfts,
      operators: transfers.operators,
      grants: transfers.grants,
      changes: [...rehearsal.gains]
        .filter(([, amount]) => amount !== 0n)
        .map(([address, amount]) => ({
          address,
          amount,
          token: findToken(tokens, address),
          dollars: worth(address, amount),
        }))
        // On Celo the native currency is also a token, and one move would otherwise be listed twice.
        .filter(
          ({ address, token }, _, all) =>
            !sameAddress(address, NATIVE) ||
            !all.some((other) => sameAddress(other.address, wrapped) && other.token?.symbol === token?.symbol),
        )
        .sort((a, b) => Number(b.amount < 0n) - Number(a.amount < 0n)),
      allowances: rehearsal.allowances.map(({ token, spender, left }) => ({
        address: token,
        token: findToken(tokens, token),
        spender,
        left,
      })),
    };
  }
}

/** The plan's own list when nothing needs mending. */
function mendApprovals({ steps, tokens }: Plan, { failure, allowances }: Rehearsal): Step[] {
  if (failure) {
    // USDT and others refuse to change one non-zero allowance into another.
    const refused = steps[failure.step]?.approval;
    const needsReset =
      refused && refused.amount > 0n && refused.current > 0n && steps[failure.step - 1]?.approval?.amount !== 0n;
    return needsReset ? steps.toSpliced(failure.step, 0, approvalStep({ ...refused, amount: 0n }, tokens)) : steps;
  }
  const mended = steps.flatMap((step) => {
    const { approval } = step;
    const left = approval && allowances.find((allowance) => isSameAllowance(allowance, approval))?.left;
    if (!approval || approval.amount === 0n || !left || left > approval.amount) return step;
    const pulled = approval.amount - left;
    const amount = approval.grows && pulled > 0n ? pulled + (pulled * INTEREST_MARGIN) / 10_000n + 1n : pulled;
    if (amount <= approval.current) return [];
    // A margin that is already within twice the wanted one stays, or each new block would ask for another run.
    if (amount >= approval.amount || (approval.grows && left <= 2n * (amount - pulled))) return step;
    return approvalStep({ ...approval, amount }, tokens);
  });
  // A reset goes with the approval that it made way for.
  const kept = mended.filter(({ approval }, index) => {
    const next = mended[index + 1]?.approval;
    return approval?.amount !== 0n || (next && isSameAllowance(approval, next));
  });
  return kept.length === steps.length && kept.every((step, index) => step === steps[index]) ? steps : kept;
}

function refusePublicKeys({ chainId, steps }: Plan): void {
  if (chainId === SANDBOX_CHAIN_ID) return;
  const text = steps
    .map((step) => step.to + step.data)
    .join()
    .toLowerCase();
  const found = ANVIL_ACCOUNTS.find((account) => text.includes(account.slice(2).toLowerCase()));
  if (found)
    throw new SanctumError(
      'public_key',
      `${found} is a test account whose key is public. Whatever it is given on this chain will be taken.`,
    );
}
