import type { Address } from 'viem';
import { add, int, min, mul, sub } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type Read } from '../../../schema/schema.ts';
import type { FieldInput, SchemaDraft } from '../../generate/draft.ts';
import { addTable, figure, PERCENT, setUnits } from '../kit/fields.ts';
import { amountBy, oneOf, spendOneOf } from '../kit/params.ts';
import { addressFrom, getterOf, indexes, number, numberFact, SECONDS_PER_YEAR, scaled } from '../kit/reads.ts';
import { amountOf, inToken, symbolOf } from '../parts.ts';
import { addMarketFigures, apyField, SIDES } from './market.ts';

/** Offset, asset, feed, scale, the factors for borrowing, liquidating and its penalty, and the cap. */
const ASSET_INFO = 'uint8,address,address,uint64,uint64,uint64,uint64,uint128';
const MAX_ASSETS = 24;
const [SUPPLY, WITHDRAW] = ['supply(address,uint256)', 'withdraw(address,uint256)'];

interface Collateral {
  id: Address;
  label: string;
  preset: Record<string, string>;
  info: Read;
  yours: Expr;
}

/** Compound V3: one asset is lent, and the others are only collateral. */
export function cometTemplate(draft: SchemaDraft): void {
  const base = addressFrom(draft, 'baseToken');
  const unit = inToken(base);
  const supplied = draft.balanceOf(draft.address);
  const collateral = collateralOf(draft);

  if (base) draft.schema.title = draft.token(draft.address)?.symbol ?? `${symbolOf(draft, base)} market`;
  addMarketFigures(draft, {
    unit,
    supplied: draft.own('totalSupply()'),
    borrowed: draft.own('totalBorrow()'),
    rates: SIDES.map((side) => rateField(draft, side)),
    yours: { supplied, owed: draft.own('borrowBalanceOf(address)', ACCOUNT), wallet: base && draft.balanceOf(base) },
  });
  const factor = (at: number) => (row: Collateral) => figure(scaled(draft.read(row.info, at), 18), PERCENT);
  addTable(draft, { id: 'collateral', title: 'Collateral' }, collateral, [
    { id: 'your_supply', label: 'You supply', cell: ({ id, yours }) => figure(yours, inToken(id)) },
    { id: 'ltv', label: 'Borrow up to', cell: factor(4) },
    { id: 'threshold', label: 'Liquidated at', cell: factor(5) },
    {
      id: 'supplied',
      label: 'Supplied',
      cell: ({ id }) => figure(draft.own('totalsCollateral(address)', id), inToken(id)),
    },
    { id: 'cap', label: 'Cap', cell: ({ id, info }) => figure(draft.read(info, 7), inToken(id)) },
  ]);

  const assets = [...(base ? [{ id: base, yours: supplied }] : []), ...collateral];
  const tokens = assets.map(({ id }) => id);
  const asset = oneOf(
    'Asset',
    tokens.map((token) => ({ label: symbolOf(draft, token), value: token, token })),
  );
  const limit = { label: 'Supplied', by_token: Object.fromEntries(assets.map(({ id, yours }) => [id, yours])) };
  // The same two calls do both: a supply first repays, and a withdrawal past the balance borrows.
  draft.action(SUPPLY, [asset, amountBy(draft, SUPPLY, 0, 'Amount', spendOneOf(draft, tokens))], 'Supply or repay');
  draft.action(WITHDRAW, [asset, amountBy(draft, WITHDRAW, 0, 'Amount', { limit })], 'Withdraw or borrow');
  draft.action('transfer(address,uint256)', [{}, amountOf(base, 'Amount')]);

  setUnits(draft, 'getReserves targetReserves baseBorrowMin baseMinForRewards', unit);
  setUnits(draft, 'borrowBalanceOf', unit, 'address');
  for (const name of ['Supply', 'Withdraw']) {
    draft.event(`${name}(address,address,uint256)`, { 2: unit });
    draft.event(`${name}Collateral(address,address,address,uint256)`, { 3: { format: 'Token', token_from: '[2]' } });
  }
}

function collateralOf(draft: SchemaDraft): Collateral[] {
  const key = draft.subject.find(SUPPLY)?.inputs[0]?.name || '[0]';
  return indexes(numberFact(draft, getterOf(draft, 'numAssets')), MAX_ASSETS).flatMap((index) => {
    const info = { fn: 'getAssetInfo(uint8)', returns: ASSET_INFO, args: [index] };
    const id = draft.fact(info)[1] as Address | undefined;
    if (!id) return [];
    const yours = draft.own('userCollateral(address,address)', ACCOUNT, id);
    return { id, label: symbolOf(draft, id), preset: { [key]: id }, info, yours };
  });
}

/** `getSupplyRate` takes the utilisation, and one call cannot feed another, so this follows the same curve. */
function rateField(draft: SchemaDraft, side: (typeof SIDES)[number]): FieldInput | undefined {
  const rate = `${side[0]}PerSecondInterestRate`;
  const names = [`${rate}Base`, `${rate}SlopeLow`, `${rate}SlopeHigh`, `${side[0]}Kink`, 'getUtilization'];
  const [base, low, high, kink, used] = names.map((name) => scaled(number(draft, name), 18));
  if (!base || !low || !high || !kink || !used) return undefined;
  const below = min(used, kink);
  const perSecond = add(base, mul(low, below), mul(high, sub(used, below)));
  return apyField(side, mul(perSecond, int(SECONDS_PER_YEAR)), "The market's rate per second, compounded for a year.");
}
