import { addressBook } from '../../chain/address-book.ts';
import { sameAddress } from '../../chain/calls.ts';
import { listedToken } from '../../chain/tokens.ts';
import { mul, pow10 } from '../../schema/expr.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { amountOf, dollarsPerUnit, eventValue, inToken, limitOf, PRICED_BY_AAVE, symbolOf } from './parts.ts';

const TRANSFER_EVENT = 'Transfer(address,address,uint256)';

export function isToken(draft: SchemaDraft): boolean {
  return ['transfer(address,uint256)', 'balanceOf(address)', 'totalSupply()'].every((signature) =>
    draft.has(signature),
  );
}

/** The ERC-20 side of any contract: a pool's or a vault's shares are a token too. */
export function addShareUnits(draft: SchemaDraft): void {
  const own = inToken(draft.address);
  draft.token(draft.address);
  const amount = amountOf('@.to', 'Amount');
  draft.action('transfer(address,uint256)', [{ label: 'Recipient' }, { ...amount, ...balanceLimit(draft) }]);
  draft.action('transferFrom(address,address,uint256)', [{ label: 'From' }, { label: 'Recipient' }, amount]);
  draft.action('approve(address,uint256)', [{ label: 'Spender' }, amount]);
  draft.query('balanceOf(address)', [{ label: 'Holder' }], own);
  draft.query('allowance(address,address)', [{ label: 'Holder' }, { label: 'Spender' }], own);
  draft.event(TRANSFER_EVENT, { 2: own });
  draft.event('Approval(address,address,uint256)', { 2: own });
}

export function tokenTemplate(draft: SchemaDraft): void {
  const { schema, address, subject } = draft;
  const own = inToken(address);
  const token = draft.token(address);
  const listed = schema.contract && listedToken(schema.contract.chain_id, schema.contract.address);
  const rate = listed && dollarsPerUnit(draft, address);
  const balance = draft.balanceOf(address);
  if (token) schema.title = token.symbol;
  schema.layout = 'TwoColumn';
  draft.group('Token', [
    { id: 'totalSupply', label: 'Total supply', value: draft.own('totalSupply()'), ...own, prominence: 'headline' },
    draft.has('name()') && {
      id: 'name',
      label: 'Name',
      value: draft.read({ fn: 'name()', returns: 'string' }),
      format: 'Text',
      widget: 'Text',
    },
    draft.has('decimals()') && { id: 'decimals', label: 'Decimals', value: draft.own('decimals()'), format: 'Raw' },
    rate && {
      id: 'price',
      label: 'Price',
      value: mul(rate, pow10(listed.decimals)),
      format: 'Usd',
      note: PRICED_BY_AAVE,
    },
  ]);
  draft.group('Yours', [
    { id: 'balance', label: 'Balance', value: balance, ...own },
    rate && { id: 'balance_usd', label: 'Worth', value: mul(balance, rate), format: 'Usd', note: PRICED_BY_AAVE },
  ]);
  schema.feed = {
    title: 'Recent transfers',
    event: TRANSFER_EVENT,
    columns: [
      { label: 'Amount', value: eventValue(2), ...own },
      { label: 'From', value: eventValue(0), format: 'Address' },
      { label: 'To', value: eventValue(1), format: 'Address' },
    ],
  };
  draft.action('transfer(address,uint256)', [], 'Send');
  if (address && !token && subject.facts.decimals === undefined) {
    schema.notes.push(`${symbolOf(draft, address)} does not say its decimals, so its amounts are in base units.`);
  }
  if (schema.contract && sameAddress(address, addressBook(schema.contract.chain_id).wrappedNative)) addWrapping(draft);
}

function addWrapping(draft: SchemaDraft): void {
  const wrap = draft.action('deposit()', [], 'Wrap');
  if (wrap?.value) wrap.value = { ...wrap.value, label: 'Amount', default: undefined };
  draft.action('withdraw(uint256)', [amountOf('@.to', 'Amount', balanceLimit(draft))], 'Unwrap');
  for (const name of ['Deposit', 'Withdrawal']) draft.event(`${name}(address,uint256)`, { 1: inToken(draft.address) });
}

function balanceLimit(draft: SchemaDraft): ReturnType<typeof limitOf> {
  return limitOf('Balance', draft.address, draft.balanceOf(draft.address));
}
