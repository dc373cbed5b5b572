import { listedToken, listedTokens } from '../../../chain/tokens.ts';
import { shortAddress } from '../../../schema/format.ts';
import type { SchemaDraft } from '../draft.ts';

/** Anyone can name a collection or a contract USDC. A title that would pass for a proven one gets its address. */
export function markBorrowedTitle({ schema, subject: { contract, isConfirmed } }: SchemaDraft): void {
  if (!contract || isConfirmed || listedToken(contract.chainId, contract.address)) return;
  const claim = schema.title.replace(/\W/g, '').toLowerCase();
  const isTaken =
    claim === 'aavev3' || listedTokens(contract.chainId).some(({ symbol }) => symbol.toLowerCase() === claim);
  // A symbol with look-alike letters has its address already.
  if (isTaken || /^[^…]*[^ -~·…][^…]*$/.test(schema.title)) schema.title += ` (${shortAddress(contract.address)})`;
}
