import { div, int, mul, pow10 } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam } from '../../../schema/schema.ts';
import type { FieldInput, SchemaDraft } from '../../generate/draft.ts';
import { ownAmount } from '../erc20.ts';
import { field, NATIVE, PERCENT, setUnits } from '../kit/fields.ts';
import { addTab, paidInNative, spend, upTo } from '../kit/params.ts';
import {
  addressFrom,
  FIRST_TIMESTAMP,
  getterOf,
  nativeBalanceOf,
  number,
  numberFact,
  SECONDS_PER_YEAR,
  scaled,
} from '../kit/reads.ts';
import { inToken, limitOf } from '../parts.ts';
import { addMarketFigures, apyField, SIDES } from './market.ts';

const ETHEREUM_BLOCK_SECONDS = 12;

export function compoundTemplate(draft: SchemaDraft): void {
  const { schema, address } = draft;
  // The market for the native currency is supplied by a payable `mint()`.
  const isNative = draft.has('mint()');
  const underlying = isNative ? undefined : addressFrom(draft, 'underlying');
  const [unit, shares] = [isNative ? NATIVE : inToken(underlying), inToken(address)];
  const worthOf = (tokens: Expr): Expr => div(mul(tokens, draft.own('exchangeRateStored()')), pow10(18));
  const supplied = worthOf(draft.balanceOf(address));
  const owed = draft.own('borrowBalanceStored(address)', ACCOUNT);

  draft.token(underlying);
  schema.title = draft.token(address)?.symbol ?? schema.title;
  addMarketFigures(draft, {
    unit,
    supplied: worthOf(draft.own('totalSupply()')),
    borrowed: draft.own('totalBorrows()'),
    rates: SIDES.map((side) => rateField(draft, side)),
    yours: { supplied, owed, wallet: isNative ? nativeBalanceOf(draft) : underlying && draft.balanceOf(underlying) },
    note: "As of the market's last accrual of interest.",
  });
  draft.group('Market', [field('cash', 'Available to borrow', draft.own('getCash()'), unit)]);

  const native: Partial<FormParam> = { label: 'Amount', meaning: { format: 'amount', evidence: 'template' } };
  const amount = (most?: Expr): Partial<FormParam> => (isNative ? native : upTo(underlying, 'Supplied', most));
  const repay = { ...spend(draft, underlying), ...limitOf('Owed', underlying, owed) };
  const forms = [
    addTab(draft, 'Supply', { 'mint(uint256)': [spend(draft, underlying)], 'mint()': [] }),
    draft.action('redeemUnderlying(uint256)', [amount(supplied)], 'Withdraw'),
    draft.action('borrow(uint256)', [amount()], 'Borrow'),
    addTab(draft, 'Repay', { 'repayBorrow(uint256)': [repay], 'repayBorrow()': [] }),
    draft.action('redeem(uint256)', [ownAmount(draft, 'Amount')]),
  ];
  for (const form of forms) {
    if (form?.value) paidInNative(form);
    else if (form) form.fails_by = 'error_code';
  }
  setUnits(draft, 'totalReserves', unit);
  setUnits(draft, 'borrowBalanceStored', unit, 'address');
  for (const name of ['Mint', 'Redeem']) draft.event(`${name}(address,uint256,uint256)`, { 1: unit, 2: shares });
  draft.event('Borrow(address,uint256,uint256,uint256)', { 1: unit, 2: unit, 3: unit });
  draft.event('RepayBorrow(address,address,uint256,uint256,uint256)', { 2: unit, 3: unit, 4: unit });
}

/** A rate per block becomes a yearly one only where the time between blocks is fixed and known. */
function rateField(draft: SchemaDraft, side: (typeof SIDES)[number]): FieldInput | undefined {
  const [name, label] = side;
  const perSecond = number(draft, `${name}RatePerTimestamp ${name}RatePerSecond`);
  const rate = scaled(perSecond ?? number(draft, `${name}RatePerBlock`), 18);
  if (!rate) return undefined;
  // Many forks count seconds and have kept the word "block".
  const accrued = numberFact(draft, getterOf(draft, 'accrualBlockTimestamp accrualBlockNumber'));
  if (perSecond || (accrued !== undefined && accrued > FIRST_TIMESTAMP))
    return apyField(side, mul(rate, int(SECONDS_PER_YEAR)), 'The rate per second, compounded for a year.');
  if (accrued === undefined || draft.has('accrualBlockTimestamp()')) return undefined;
  if (draft.schema.contract?.chain_id === 1) {
    const yearly = mul(rate, int(SECONDS_PER_YEAR / ETHEREUM_BLOCK_SECONDS));
    return apyField(side, yearly, 'The rate per block, compounded for a year of 12-second blocks.');
  }
  const note = 'No APY is given, since the time between blocks on this chain is not fixed.';
  const unit = { ...PERCENT, suffix: 'per million blocks' };
  return field(`${name}_rate`, `${label} rate`, mul(rate, pow10(6)), unit, { note });
}
