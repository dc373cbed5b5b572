import type { SchemaDraft } from '../../generate/draft.ts';
import { field, NATIVE } from '../kit/fields.ts';
import { addHeldTokens } from '../kit/held.ts';
import { addressFrom, nativeBalanceOf, other } from '../kit/reads.ts';
import { inToken, symbolOf } from '../parts.ts';

/** Bridges share no interface. What is certain of any is what it holds on this chain, and whether it is paused. */
export function bridgeTemplate(draft: SchemaDraft): void {
  const { schema, address } = draft;
  const token = addressFrom(draft, 'token l1Token l1CanonicalToken canonicalToken underlying');
  const note = 'At this address. A bridge may keep its funds in another contract, or mint and burn.';

  draft.token(token);
  draft.group('Bridge', [
    field('held', `${symbolOf(draft, token)} held`, token && draft.balanceOf(token, address), inToken(token), { note }),
    field('held_native', 'Native currency held', address && nativeBalanceOf(draft, address), NATIVE, { note }),
    field('paused', 'Paused', other(draft, 'paused isPaused pausedDeposits', 'bool'), { format: 'Flag' }),
  ]);
  draft.group('Yours', [field('wallet', 'In wallet', token && draft.balanceOf(token), inToken(token))]);
  schema.notes.push('A review shows what leaves this chain. It cannot show what arrives on the other.');
  if (!token) addHeldTokens(draft, note);
}
