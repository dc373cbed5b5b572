import type { Address } from 'viem';
import type { Expr } from '../../../schema/schema.ts';
import type { FieldInput, SchemaDraft } from '../../generate/draft.ts';
import { CHARTED, field, worth } from '../kit/fields.ts';
import { inToken, symbolOf } from '../parts.ts';

export interface Vault {
  asset: Address | undefined;
  /** Base units of the asset for one base unit of a share. */
  price: Expr | undefined;
  priceNote: string;
  worth: Expr | undefined;
  total: Expr | undefined;
  /** How much more the vault will take. */
  room: FieldInput | undefined;
  withdrawable?: Expr;
}

export function addVaultFigures(draft: SchemaDraft, vault: Vault): void {
  const { address } = draft;
  const { asset, total } = vault;
  const [assets, shares] = [inToken(asset), inToken(address)];
  const [share, symbol] = [draft.token(address), symbolOf(draft, asset)];
  const perShare = { format: 'Price', token: asset, per: address } as const;

  if (share) draft.schema.title = `${share.symbol} · ${symbol} vault`;
  draft.group('Share price', [
    field('share_price', 'Share price', vault.price, perShare, { ...CHARTED, note: vault.priceNote }),
  ]);
  draft.group('Capacity', [
    worth(draft, 'tvl', 'TVL', total, asset),
    field('totalAssets', 'Total assets', total, assets),
    field('totalSupply', 'Total shares', draft.own('totalSupply()'), shares),
    vault.room,
  ]);
  draft.group('Yours', [
    field('shares', 'Shares', draft.balanceOf(address), shares),
    field('worth', 'Worth', vault.worth, assets),
    field('withdrawable', 'Can withdraw', vault.withdrawable, assets),
    field('wallet', 'In wallet', asset && draft.balanceOf(asset), assets),
  ]);
}
