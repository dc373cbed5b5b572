// Pools, vaults and markets issue tokens too, so a token standard counts for little when anything else is going on.
import type { Clues } from './clues.ts';
import { decisive, hint, typical } from './strength.ts';

export function token({ has, isErc20 }: Clues): number {
  // Tax and reflection machinery swaps, adds liquidity and pays rewards, but only as a side effect of transfers.
  const taxesTransfers = has(
    '*excluded?From* *reflection* swapAndLiquify* *max(Tx|Wallet|Transaction)* *(buy|sell)Tax*',
  );
  return typical(isErc20) + decisive(isErc20 && taxesTransfers);
}

export function nft({ has }: Clues): number {
  const isStandard = has('ownerOf balanceOfBatch') && has('*transferFrom transfer');
  const hasArtwork = has('tokenURI uri');
  // Collectibles older than ERC-721 count holdings, but have no transfer by amount.
  const predatesStandard = has('balanceOf') && has('*ForSale*') && !has('allowance');
  return (
    typical(isStandard, predatesStandard) + hint(isStandard && hasArtwork, isStandard && has('*royalty* *baseURI'))
  );
}
