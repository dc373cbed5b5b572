import { addressBook } from '../../../chain/address-book.ts';
import { sameAddress } from '../../../chain/calls.ts';
import { listedToken } from '../../../chain/tokens.ts';
import { div, ifNegative, pow10, sub, unknown } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { ownAmount } from '../erc20.ts';
import { ADDRESS, addFeed, field, PERCENT, RAW, setUnits, TEXT, worth } from '../kit/fields.ts';
import { paidInNative } from '../kit/params.ts';
import { getterOf, number, other, yours } from '../kit/reads.ts';
import { inToken, symbolOf } from '../parts.ts';

export function tokenTemplate(draft: SchemaDraft): void {
  const { schema, address } = draft;
  const own = inToken(address);
  const token = draft.token(address);
  // An unlisted token is not worth a call to an oracle that knows only a few.
  const listed = schema.contract && listedToken(schema.contract.chain_id, schema.contract.address);
  const [supply, balance] = [draft.own('totalSupply()'), draft.balanceOf(address)];
  const isPlain = schema.kind === 'token';
  const delegates = getterOf(draft, 'delegates', 'address', /^address$/);
  const votes = delegates ? yours(draft, 'getVotes getCurrentVotes') : undefined;

  // A lending market's receipts and debts are minted by the market alone, so they have no tabs of that sort.
  const isDebt = draft.has('borrowAllowance(address,address)');
  const isReceipt = !isDebt && draft.has('scaledBalanceOf(address)') && draft.has('UNDERLYING_ASSET_ADDRESS()');

  if (token) schema.title = token.symbol;
  draft.group(isDebt ? 'Debt' : isReceipt ? 'Deposits' : 'Token', [
    field('totalSupply', 'Total supply', supply, own, { prominence: 'headline' }),
    listed && worth(draft, 'price', 'Price', pow10(listed.decimals), address),
    // In a vault, a cap is counted in its asset.
    isPlain && field('cap', 'Supply cap', capOf(draft, supply), own),
    field('underlying', 'Underlying asset', other(draft, 'UNDERLYING_ASSET_ADDRESS', 'address'), ADDRESS),
    field('name', 'Name', other(draft, 'name', 'string'), TEXT),
    field('decimals', 'Decimals', number(draft, 'decimals'), RAW),
    field('paused', 'Paused', other(draft, 'paused', 'bool'), { format: 'Flag' }),
  ]);
  draft.group('Yours', [
    field('balance', isDebt ? 'You owe' : 'Balance', balance, own),
    listed
      ? worth(draft, 'balance_usd', 'Worth', balance, address)
      : field('share', 'Share of supply', div(balance, supply), PERCENT),
    field('votes', 'Votes', votes, own, {
      note: 'Tokens count as votes only once they are delegated, even to yourself.',
    }),
    field(
      'delegate',
      'Delegated to',
      votes && draft.read({ fn: `${delegates}`, returns: 'address', args: [ACCOUNT] }),
      ADDRESS,
    ),
  ]);
  if (isPlain || isReceipt) {
    addFeed(draft, 'Recent transfers', /^Transfer\(address,address,uint256\)/, [
      ['Amount', 2, own],
      ['From', 0, ADDRESS],
      ['To', 1, ADDRESS],
    ]);
    draft.action('transfer(address,uint256)', [], 'Send');
    setUnits(draft, 'circulatingSupply totalBurned', own);
  }
  if (votes) draft.action('delegate(address)', [{ label: 'Delegate to', default: ACCOUNT }], 'Delegate');
  if (address && !token)
    schema.notes.push(`${symbolOf(draft, address)} does not say its decimals, so its amounts are in base units.`);
  if (schema.contract && sameAddress(address, addressBook(schema.contract.chain_id).wrappedNative)) addWrapping(draft);
}

/** Some tokens state their cap in whole tokens, or as zero for none. Either puts it below the supply. */
function capOf(draft: SchemaDraft, supply: Expr): Expr | undefined {
  const cap = number(draft, 'cap maxSupply MAX_SUPPLY');
  return cap && ifNegative(sub(cap, supply), unknown('It is below the supply, so its scale is in doubt.'), cap);
}

function addWrapping(draft: SchemaDraft): void {
  paidInNative(draft.action('deposit()', [], 'Wrap'));
  draft.action('withdraw(uint256)', [ownAmount(draft, 'Amount')], 'Unwrap');
  for (const name of ['Deposit', 'Withdrawal']) draft.event(`${name}(address,uint256)`, { 1: inToken(draft.address) });
}
