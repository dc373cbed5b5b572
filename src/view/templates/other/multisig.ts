import type { SchemaDraft } from '../../generate/draft.ts';
import { ADDRESS, field, NATIVE, RAW } from '../kit/fields.ts';
import { addHeldTokens } from '../kit/held.ts';
import { nativeBalanceOf, number } from '../kit/reads.ts';

/** Safe and its forks: what the wallet holds, and who can move it. */
export function multisigTemplate(draft: SchemaDraft): void {
  const { address } = draft;
  draft.group('Wallet', [
    field('held_native', 'Balance', address && nativeBalanceOf(draft, address), NATIVE, { prominence: 'headline' }),
    field('threshold', 'Signatures needed', number(draft, 'getThreshold'), RAW, {
      note: 'A module that the owners have enabled needs none.',
    }),
    field('owners', 'Owners', draft.read({ fn: 'getOwners()', returns: 'address[]' }), ADDRESS, { widget: 'Text' }),
    field('nonce', 'Nonce', number(draft, 'nonce'), RAW),
  ]);
  addHeldTokens(draft, 'Other tokens, and positions in protocols, are not listed.');
}
