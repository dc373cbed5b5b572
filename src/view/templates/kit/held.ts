import { listedTokens } from '../../../chain/tokens.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { inToken, symbolOf } from '../parts.ts';
import { addTable, figure } from './fields.ts';

/** The listed tokens that the contract held when its view was made. */
export function addHeldTokens(draft: SchemaDraft, note: string): void {
  const { contract } = draft.schema;
  if (!contract) return;
  const { address } = contract;
  const held = listedTokens(contract.chain_id).filter(
    ({ address: to }) => draft.fact({ to, fn: 'balanceOf(address)', returns: 'uint256', args: [address] })[0],
  );
  const rows = held.map(({ address: id }) => ({ id, label: symbolOf(draft, id) }));
  addTable(draft, { id: 'held', title: 'Well-known tokens held' }, rows, [
    { id: 'held', label: 'Held', note, cell: ({ id }) => figure(draft.balanceOf(id, address), inToken(id)) },
    { id: 'wallet', label: 'In wallet', cell: ({ id }) => figure(draft.balanceOf(id), inToken(id)) },
  ]);
}
