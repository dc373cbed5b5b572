import type { FormParam } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { amountOf, inToken, limitOf } from './parts.ts';

export const TRANSFER_EVENT = 'Transfer(address,address,uint256)';

export function isToken(draft: SchemaDraft): boolean {
  const needed = ['transfer(address,uint256)', 'balanceOf(address)', 'totalSupply()'];
  // Early NFTs have all three, and transfer an id.
  return needed.every((signature) => draft.has(signature)) && !draft.has('ownerOf(uint256)');
}

/** The ERC-20 side of any contract: a pool's or a vault's shares are a token too. */
export function addShareUnits(draft: SchemaDraft): void {
  if (!isToken(draft)) return;
  const own = inToken(draft.address);
  draft.token(draft.address);
  const amount = amountOf('@.to', 'Amount');
  draft.action('transfer(address,uint256)', [{ label: 'Recipient' }, ownAmount(draft, 'Amount')]);
  draft.action('transferFrom(address,address,uint256)', [{ label: 'From' }, { label: 'Recipient' }, amount]);
  draft.action('approve(address,uint256)', [{ label: 'Spender' }, amount]);
  draft.query('totalSupply()', [], own);
  draft.query('balanceOf(address)', [{ label: 'Holder' }], own);
  draft.query('allowance(address,address)', [{ label: 'Holder' }, { label: 'Spender' }], own);
  draft.event(TRANSFER_EVENT, { 2: own });
  draft.event('Approval(address,address,uint256)', { 2: own });
}

/** An amount of the contract's own token, up to what the account holds. */
export function ownAmount(draft: SchemaDraft, label: string): Partial<FormParam> {
  return amountOf('@.to', label, limitOf('Balance', draft.address, draft.balanceOf(draft.address)));
}
