import { ifNegative, int, list, sub } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam, type Unit } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { ADDRESS, addFeed, field, RAW, TEXT } from '../kit/fields.ts';
import { preset, self } from '../kit/params.ts';
import { getterOf, indexes, number, numberFact, other, textFact, yours } from '../kit/reads.ts';
import { inToken } from '../parts.ts';

const ID: Unit = { format: 'Id' };
const LISTED_IDS = 5;
const MAX_TITLE_LENGTH = 32;

/** ERC-721 and ERC-1155. */
export function nftTemplate(draft: SchemaDraft): void {
  // Some ERC-1155 collections also name an owner for each ID.
  const isSingle = draft.has('ownerOf(uint256)') && !draft.has('balanceOfBatch(address[],uint256[])');
  // Hybrids such as ERC-404 count fractions of an item.
  const isFractional = draft.has('transfer(address,uint256)') && !!numberFact(draft, getterOf(draft, 'decimals'));
  const counted = isFractional && draft.token(draft.address) ? inToken(draft.address) : RAW;
  const count = isSingle ? yours(draft, 'balanceOf') : undefined;

  draft.schema.title = textFact(draft, 'name()')?.trim().slice(0, MAX_TITLE_LENGTH) || draft.schema.title;
  draft.group('Collection', [
    field('totalSupply', 'Items', number(draft, 'totalSupply'), counted, { prominence: 'headline' }),
    field('max_supply', 'Most there can be', number(draft, 'maxSupply MAX_SUPPLY collectionSize'), RAW),
    field('name', 'Name', other(draft, 'name', 'string'), TEXT),
    field('symbol', 'Symbol', other(draft, 'symbol', 'string'), TEXT),
  ]);
  draft.group('Yours', [
    field('balance', 'Items', count, counted),
    field('ids', `First ${LISTED_IDS} IDs`, count && ownIds(draft, count), ID),
  ]);

  const id: Partial<FormParam> = { label: 'Token ID', meaning: { format: 'nftName', evidence: 'template' } };
  const parties = [self('From'), { label: 'Recipient' }];
  if (isSingle) {
    draft.action('safeTransferFrom(address,address,uint256)', [...parties, id], 'Send');
    // There these take an ID or an amount, told apart by size.
    if (isFractional) return;
    draft.action('transferFrom(address,address,uint256)', [...parties, id]);
    draft.action('approve(address,uint256)', [{ label: 'Spender' }, id]);
    for (const name of ['Transfer', 'Approval']) draft.event(`${name}(address,address,uint256)`, { 2: ID });
    addFeed(draft, 'Recent transfers', /^Transfer\(address,address,uint256\)/, [
      ['Token ID', 2, ID],
      ['From', 0, ADDRESS],
      ['To', 1, ADDRESS],
    ]);
    return;
  }
  const copies: Partial<FormParam> = { label: 'Copies', meaning: { format: 'raw', evidence: 'template' } };
  draft.action(
    'safeTransferFrom(address,address,uint256,uint256,bytes)',
    [...parties, id, copies, preset('Data', '0x')],
    'Send',
  );
  draft.event('TransferSingle(address,address,address,uint256,uint256)', { 3: ID });
}

function ownIds(draft: SchemaDraft, count: Expr): Expr | undefined {
  const getter = getterOf(draft, 'tokenOfOwnerByIndex', 'address,uint256');
  if (!getter) return undefined;
  // Past the account's last item the call reverts, and the list leaves it out.
  const ids = list(...indexes(LISTED_IDS, LISTED_IDS).map((index) => draft.own(getter, ACCOUNT, index)));
  return ifNegative(sub(int(0), count), ids, { text: 'none' });
}
