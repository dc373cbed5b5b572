import type { Address } from 'viem';
import { div } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { addTable, field, figure, PERCENT, RAW } from '../kit/fields.ts';
import { addTab, amountBy, oneOf, self, spendOneOf } from '../kit/params.ts';
import { addressFact, addressFrom, getterOf, indexes, named, number, numberFact } from '../kit/reads.ts';
import { inToken, symbolOf } from '../parts.ts';

interface Farm {
  id: string;
  label: string;
  token: Address;
  preset: Record<string, string>;
  stake: Expr | undefined;
}

const MAX_POOLS = 60;
const SMALLEST_ADDRESS = 2n ** 100n;
const [POOL_INFO, USER_INFO] = ['poolInfo(uint256)', 'userInfo(uint256,address)'];
const PENDING = /^pending(\w+)\(uint256,address\)/;
const RATE = /^(?!max|min[A-Z]|initial)(\w+?)Per(Block|Sec|Second)\(\)/;

/** MasterChef and its forks: numbered pools that share one stream of rewards. */
export function chefTemplate(draft: SchemaDraft): void {
  const matching = (pattern: RegExp): string[] => {
    const matches = [...draft.subject.functions.keys()]
      .map((signature) => pattern.exec(signature))
      .filter((match) => match);
    // With two rewards, one's amount could get the other's token.
    return (matches.length === 1 && matches[0]) || [];
  };
  const [[pending, pendingName], [rate, rateName, period]] = [matching(PENDING), matching(RATE)];
  // Forks name the reward's getter after it: `pendingCake` and `cakePerBlock` go with `cake` or `CAKE`.
  const names = [pendingName, rateName].flatMap((name) =>
    name && !/^tokens?$/i.test(name) ? [name, name.toLowerCase(), name.toUpperCase()] : [],
  );
  const reward = addressFrom(draft, [...names, 'rewardToken'].join(' '));
  const count = numberFact(draft, 'poolLength()');
  const farms = farmsOf(draft, count);
  const points = number(draft, 'totalAllocPoint');

  if (reward) draft.schema.title = `${symbolOf(draft, reward)} farm`;
  draft.group('Farm', [
    field('pools', 'Pools', draft.own('poolLength()'), RAW),
    field(
      'reward_rate',
      'Stated rewards',
      rate && reward ? draft.own(rate) : undefined,
      { ...inToken(reward), suffix: period === 'Block' ? 'per block' : 'per second' },
      {
        note: 'For all pools, before any multiplier, cut or end date. Forks differ in those, so no APR is given.',
      },
    ),
  ]);
  if (count && count > MAX_POOLS) draft.schema.notes.push(`Only the first ${MAX_POOLS} of ${count} pools are listed.`);
  const isPendingPlain = pending && /^uint/.test(draft.subject.find(pending)?.outputs[0]?.type ?? '');
  addTable(draft, { id: 'pools', title: 'Pools', row_heading: 'Pool' }, farms, [
    { id: 'your_stake', label: 'You stake', cell: ({ stake, token }) => figure(stake, inToken(token)) },
    {
      id: 'your_claim',
      label: 'You can claim',
      cell: ({ id }) => figure(isPendingPlain ? draft.own(pending, id, ACCOUNT) : undefined, inToken(reward)),
    },
    {
      id: 'weight',
      label: 'Share of rewards',
      cell({ id }) {
        const own = named(draft, POOL_INFO, /^allocPoint$/, id);
        return figure(own && points && div(own, points), PERCENT);
      },
    },
    {
      id: 'held',
      label: 'Held',
      note: "The farm's balance of the pool's token, which may include rewards or another pool's stake.",
      cell: ({ token }) => figure(draft.balanceOf(token, draft.address), inToken(token)),
    },
  ]);
  addForms(draft, farms, count !== undefined && count > MAX_POOLS);
}

function farmsOf(draft: SchemaDraft, count: bigint | undefined): Farm[] {
  const [first] = draft.subject.find(POOL_INFO)?.outputs ?? [];
  const isInPoolInfo =
    draft.subject.contract?.abiSource === 'bytecode' ||
    first?.type === 'address' ||
    (first && 'components' in first && first.components[0]?.type === 'address');
  const fn =
    getterOf(draft, 'lpToken', 'uint256', /^address$/) ??
    (isInPoolInfo && draft.has(POOL_INFO) ? POOL_INFO : undefined);
  const key = draft.subject.find('deposit(uint256,uint256)') ?? draft.subject.find('deposit(uint256,uint256,address)');
  return indexes(fn ? count : 0, MAX_POOLS).flatMap((id) => {
    const token = addressFact(draft, { fn: `${fn}`, args: [id] });
    // Recovered code does not say what the word is, and a small number is no address.
    if (!token || BigInt(token) < SMALLEST_ADDRESS) return [];
    // Where it is called shares, it is not an amount of the token.
    const stake = named(draft, USER_INFO, /^amount$/, id, ACCOUNT);
    return {
      id,
      token,
      stake,
      label: `${id} ${symbolOf(draft, token)}`,
      preset: { [key?.inputs[0]?.name || '[0]']: id },
    };
  });
}

function addForms(draft: SchemaDraft, farms: Farm[], isPartial: boolean): void {
  // A choice among the listed pools would shut the others out.
  const listed = isPartial ? [] : farms;
  const pool = oneOf(
    'Pool',
    listed.map(({ id, label, token }) => ({ label, value: id, token })),
  );
  const tokens = listed.map(({ token }) => token);
  const stakes = listed.flatMap(({ token, stake }) => (stake ? [[token, stake]] : []));
  const isUnique = new Set(tokens).size === tokens.length;
  const limit = isUnique ? { label: 'Staked', by_token: Object.fromEntries(stakes) } : undefined;
  const writes = (name: string, rest: Partial<FormParam>): Record<string, Partial<FormParam>[]> => {
    const entries = [`${name}(uint256,uint256)`, `${name}(uint256,uint256,address)`].map((signature) => {
      const isInToken = name === 'deposit' ? listed.length > 0 : stakes.length > 0;
      const amount = isInToken ? amountBy(draft, signature, 0, 'Amount', rest) : {};
      const isRecipient = /^_?to$/.test(draft.subject.find(signature)?.inputs[2]?.name ?? '');
      return [signature, [pool, amount, isRecipient ? self('Recipient') : {}]];
    });
    return Object.fromEntries(entries);
  };
  addTab(draft, 'Stake', writes('deposit', spendOneOf(draft, tokens)));
  addTab(draft, 'Withdraw', writes('withdraw', { limit }));
  addTab(draft, 'Claim', {
    'harvest(uint256,address)': [pool, self('Recipient')],
    'harvest(uint256)': [pool],
    'claim(uint256)': [pool],
  });
}
