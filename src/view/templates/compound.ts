import { add, apy, div, int, mul, pow10, sub } from '../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam, type Unit } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { amountOf, inToken, limitOf } from './parts.ts';

const MANTISSA = pow10(18);
const SECONDS_PER_YEAR = 31_536_000;
const ETHEREUM_BLOCK_SECONDS = 12;

export function compoundTemplate(draft: SchemaDraft): void {
  const { schema, subject } = draft;
  const underlying = draft.has('underlying()') ? subject.facts.underlying : undefined;
  // The market for the native currency has no `underlying`, and is supplied by a payable `mint()`.
  const unit: Unit = draft.has('mint()') ? { format: 'Eth' } : inToken(underlying);
  const borrowed = draft.own('totalBorrows()');
  const supplied = sub(add(draft.own('getCash()'), borrowed), draft.own('totalReserves()'));
  const yours = div(mul(draft.balanceOf(draft.address), draft.own('exchangeRateStored()')), MANTISSA);
  const owed = draft.own('borrowBalanceStored(address)', ACCOUNT);
  const note = "As of the market's last accrual of interest.";

  draft.token(underlying);
  schema.title = draft.token(draft.address)?.symbol ?? schema.title;
  schema.layout = 'TwoColumn';
  draft.group('Market', [
    { id: 'total_supplied', label: 'Total supplied', value: supplied, ...unit, prominence: 'headline', note },
    { id: 'total_borrowed', label: 'Total borrowed', value: borrowed, ...unit, note },
    ...(['supply', 'borrow'] as const).map((side) => {
      const rate = yearlyRate(draft, side);
      const label = side === 'supply' ? 'Supply APY' : 'Borrow APY';
      return (
        rate &&
        ({
          id: `${side}_apy`,
          label,
          value: apy(rate.value),
          format: 'Percent',
          widget: 'Sparkline',
          note: rate.note,
        } as const)
      );
    }),
    { id: 'utilisation', label: 'Utilisation', value: div(borrowed, supplied), format: 'Percent', widget: 'Gauge' },
  ]);
  draft.group('Yours', [
    { id: 'your_supply', label: 'You supply', value: yours, ...unit, note },
    { id: 'your_debt', label: 'You owe', value: owed, ...unit, note, in_review: true },
  ]);

  const amount = (rest?: Partial<FormParam>): Partial<FormParam> =>
    unit.format === 'Eth'
      ? { label: 'Amount', meaning: { format: 'amount', evidence: 'template' } }
      : amountOf(underlying, 'Amount', rest);
  const wallet = underlying && limitOf('Balance', underlying, draft.balanceOf(underlying));
  const forms = [
    draft.action('mint(uint256)', [amount({ role: 'spend', ...wallet })], 'Supply') ??
      draft.action('mint()', [], 'Supply'),
    draft.action('redeemUnderlying(uint256)', [amount(limitOf('Supplied', underlying, yours))], 'Withdraw'),
    draft.action('borrow(uint256)', [amount()], 'Borrow'),
    draft.action('repayBorrow(uint256)', [amount({ role: 'spend', ...limitOf('Owed', underlying, owed) })], 'Repay') ??
      draft.action('repayBorrow()', [], 'Repay'),
    draft.action('redeem(uint256)', [amountOf('@.to', 'Amount')]),
  ];
  for (const form of forms) if (form) form.fails_by = 'error_code';
}

/** A rate per block becomes a yearly one only where the time between blocks is fixed and known. */
function yearlyRate(draft: SchemaDraft, side: 'supply' | 'borrow'): { value: Expr; note: string } | undefined {
  const yearly = (getter: string, periods: number): Expr => div(mul(draft.own(getter), int(periods)), MANTISSA);
  const perSecond = [`${side}RatePerTimestamp()`, `${side}RatePerSecond()`].find((getter) => draft.has(getter));
  if (perSecond)
    return { value: yearly(perSecond, SECONDS_PER_YEAR), note: 'The rate per second, compounded for a year.' };
  if (draft.schema.contract?.chain_id !== 1 || !draft.has(`${side}RatePerBlock()`)) return undefined;
  return {
    value: yearly(`${side}RatePerBlock()`, SECONDS_PER_YEAR / ETHEREUM_BLOCK_SECONDS),
    note: 'The rate per block, compounded for a year of 12-second blocks.',
  };
}
