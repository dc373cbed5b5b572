import { ORACLE_DECIMALS } from '../../../chain/prices.ts';
import { add, apy, div, int, min, mul, pow10 } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { preset, self } from '../kit/params.ts';
import { dollars, dollarsPerUnit, inToken, symbolOf } from '../parts.ts';
import { dollarOracleOf, isV2, type Reserve, reservesOf } from './aave-market.ts';

const RAY = pow10(27);
const VARIABLE_RATE = '2';
const BY_OWN_ORACLE = "Priced by this market's own oracle.";

export function aaveTemplate(draft: SchemaDraft): void {
  const { schema, subject } = draft;
  const reserves = reservesOf(draft);
  if (subject.isConfirmed) schema.title = 'Aave V3';
  if (schema.contract && reserves.length === 0)
    schema.notes.push(
      draft.known.facts['getReservesList()']?.ok
        ? 'This market lists no reserves.'
        : 'The list of reserves could not be read.',
    );
  for (const { asset, debtToken } of reserves) {
    const token = draft.token(asset);
    if (token) schema.tokens.push({ ...token, address: debtToken, is_debt: true });
  }
  addTotals(draft, reserves);
  addReserveTable(draft, reserves);
  addForms(draft, reserves);
  addEventUnits(draft);
}

function accountData(draft: SchemaDraft, index: number): Expr {
  const returns = 'uint256,uint256,uint256,uint256,uint256,uint256';
  return draft.read({ fn: 'getUserAccountData(address)', returns, args: [ACCOUNT] }, index);
}

function supplyOf(draft: SchemaDraft, to: Reserve['aToken']): Expr {
  return draft.read({ to, fn: 'totalSupply()', returns: 'uint256' });
}

function addTotals(draft: SchemaDraft, reserves: Reserve[]): void {
  const oracle = dollarOracleOf(draft);
  const total = (kind: 'aToken' | 'debtToken'): Expr | undefined => {
    const terms = reserves.map(
      (reserve) => oracle && dollars(draft, supplyOf(draft, reserve[kind]), reserve.asset, oracle),
    );
    // A total that leaves a reserve out would be wrong, so there is none.
    return terms.length > 0 && terms.every((term) => term !== undefined) ? add(...terms) : undefined;
  };
  const [supplied, borrowed] = [total('aToken'), total('debtToken')];
  if (supplied && borrowed) {
    draft.group('Market', [
      {
        id: 'total_supplied',
        label: 'Total supplied',
        value: supplied,
        format: 'Usd',
        prominence: 'headline',
        note: BY_OWN_ORACLE,
      },
      { id: 'total_borrowed', label: 'Total borrowed', value: borrowed, format: 'Usd', note: BY_OWN_ORACLE },
      { id: 'utilisation', label: 'Utilisation', value: div(borrowed, supplied), format: 'Percent', widget: 'Gauge' },
    ]);
  }
  const inDollars = (id: string, label: string, index: number) =>
    oracle &&
    ({
      id,
      label,
      value: div(accountData(draft, index), pow10(ORACLE_DECIMALS)),
      format: 'Usd',
      note: BY_OWN_ORACLE,
    } as const);
  const health = div(accountData(draft, 5), pow10(18));
  draft.group('Yours', [
    {
      id: 'health_factor',
      label: 'Health factor',
      value: health,
      format: 'Health',
      in_review: true,
      note: 'Below 1, anyone may liquidate the position.',
    },
    inDollars('collateral', 'Collateral', 0),
    inDollars('debt', 'Debt', 1),
    inDollars('can_borrow', 'Can borrow', 2),
    {
      id: 'liquidation_threshold',
      label: 'Liquidation threshold',
      value: div(accountData(draft, 3), pow10(4)),
      format: 'Percent',
    },
  ]);
}

function addReserveTable(draft: SchemaDraft, reserves: Reserve[]): void {
  if (reserves.length === 0) return;
  const compounded = 'The current rate, compounded every second for a year. Rewards are not included.';
  draft.schema.tables.push({
    id: 'reserves',
    title: 'Reserves',
    columns: [
      { id: 'supply_apy', label: 'Supply APY', note: compounded },
      { id: 'borrow_apy', label: 'Borrow APY', note: compounded },
      { id: 'utilisation', label: 'Utilisation', widget: 'Gauge', note: 'Borrowed over supplied.' },
      { id: 'your_supply', label: 'You supply' },
      { id: 'your_debt', label: 'You owe' },
      { id: 'supplied', label: 'Supplied' },
      { id: 'borrowed', label: 'Borrowed', note: isV2(draft) ? 'At both rates.' : 'At the variable rate.' },
    ],
    rows: reserves.map(({ asset, aToken, debtToken, stableDebtToken, supplyRate, borrowRate }) => {
      const debt = (of: (token: Reserve['debtToken']) => Expr): Expr =>
        stableDebtToken ? add(of(debtToken), of(stableDebtToken)) : of(debtToken);
      const [supplied, borrowed] = [supplyOf(draft, aToken), debt((token) => supplyOf(draft, token))];
      const amounts = [draft.balanceOf(aToken), debt((token) => draft.balanceOf(token)), supplied, borrowed];
      return {
        id: asset,
        label: symbolOf(draft, asset),
        preset: { [assetName(draft)]: asset },
        cells: [
          { value: apy(div(supplyRate, RAY)), format: 'Percent' },
          { value: apy(div(borrowRate, RAY)), format: 'Percent' },
          { value: div(borrowed, supplied), format: 'Percent' },
          ...amounts.map((value) => ({ value, ...inToken(asset) })),
        ],
      };
    }),
  });
}

function supplyCall(draft: SchemaDraft): string {
  return `${isV2(draft) ? 'deposit' : 'supply'}(address,uint256,address,uint16)`;
}

function assetName(draft: SchemaDraft): string {
  return draft.subject.functions.get(supplyCall(draft))?.inputs[0]?.name || '[0]';
}

function addForms(draft: SchemaDraft, reserves: Reserve[]): void {
  const choices = reserves.map(({ asset }) => ({ label: symbolOf(draft, asset), value: asset, token: asset }));
  const asset: Partial<FormParam> = choices[0]
    ? { label: 'Asset', widget: 'RadioGroup', choices, default: choices[0].value }
    : {};
  const amount = (
    label: string,
    most: (reserve: Reserve) => Expr | undefined,
    rest?: Partial<FormParam>,
  ): Partial<FormParam> => ({
    label: 'Amount',
    meaning: { format: 'tokenAmount', tokenPath: assetName(draft), evidence: 'template' },
    limit: {
      label,
      by_token: Object.fromEntries(
        reserves.flatMap((reserve) => {
          const limit = most(reserve);
          return limit ? [[reserve.asset, limit]] : [];
        }),
      ),
    },
    ...rest,
  });
  const oracle = dollarOracleOf(draft);
  const borrowable = ({ asset }: Reserve): Expr | undefined => {
    const rate = oracle && dollarsPerUnit(draft, asset, oracle);
    // 1% short of the limit, or a small move in price before the block would make it fail.
    return rate && div(mul(accountData(draft, 2), int(99)), mul(rate, pow10(ORACLE_DECIMALS + 2)));
  };
  // Aave takes only what is owed, so 0.01% more covers the interest that accrues until the block.
  const repayable = ({ asset, debtToken }: Reserve): Expr =>
    min(draft.balanceOf(asset), div(mul(draft.balanceOf(debtToken), int(10_001)), int(10_000)));
  const referral = preset('Referral code', '0');
  const rateMode = preset('Rate mode', VARIABLE_RATE);

  draft.action(
    supplyCall(draft),
    [
      asset,
      amount('Balance', (reserve) => draft.balanceOf(reserve.asset), { role: 'spend' }),
      self('On behalf of'),
      referral,
    ],
    'Supply',
  );
  draft.action(
    'withdraw(address,uint256,address)',
    [asset, amount('Supplied', (reserve) => draft.balanceOf(reserve.aToken), { accepts_max: true }), self('Recipient')],
    'Withdraw',
  );
  draft.action(
    'borrow(address,uint256,uint256,uint16,address)',
    [asset, amount('Can borrow', borrowable), rateMode, referral, self('On behalf of')],
    'Borrow',
  );
  draft.action(
    'repay(address,uint256,uint256,address)',
    [asset, amount('Can repay', repayable, { role: 'repay' }), rateMode, self('On behalf of')],
    'Repay',
  );
  draft.action('setUserUseReserveAsCollateral(address,bool)', [asset]);
}

function addEventUnits(draft: SchemaDraft): void {
  const ofReserve = { format: 'Token', token_from: '[0]' } as const;
  for (const name of ['Supply', 'Deposit'])
    draft.event(`${name}(address,address,address,uint256,uint16)`, { 3: ofReserve });
  draft.event('Withdraw(address,address,address,uint256)', { 3: ofReserve });
  draft.event('Borrow(address,address,address,uint256,uint8,uint256,uint16)', { 3: ofReserve });
  draft.event('Repay(address,address,address,uint256,bool)', { 3: ofReserve });
}
