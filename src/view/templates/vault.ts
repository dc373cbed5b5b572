import { div, int, mul } from '../../schema/expr.ts';
import { ACCOUNT, type Expr } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { amountOf, dollars, inToken, limitOf, PRICED_BY_AAVE, self, symbolOf } from './parts.ts';

/** The price of one share is rounded to the asset's decimals. That of a billion values a holding to the last digit. */
const MANY_SHARES = 10n ** 9n;

export function vaultTemplate(draft: SchemaDraft): void {
  const { schema, address } = draft;
  const asset = draft.subject.facts.asset;
  const [assets, shares] = [inToken(asset), inToken(address)];
  const share = draft.token(address);
  const oneShare = 10n ** BigInt(share?.decimals ?? 0);
  const rateFor = (count: bigint): Expr => div(draft.own('convertToAssets(uint256)', String(count)), int(count));
  const total = draft.own('totalAssets()');
  const tvl = dollars(draft, total, asset);
  const held = draft.balanceOf(address);
  const withdrawable = draft.own('maxWithdraw(address)', ACCOUNT);
  const wallet = asset && draft.balanceOf(asset);

  if (share) schema.title = `${share.symbol} · ${symbolOf(draft, asset)} vault`;
  draft.group('Share price', [
    {
      id: 'share_price',
      label: 'Share price',
      value: rateFor(oneShare),
      format: 'Price',
      token: asset,
      per: address,
      widget: 'Sparkline',
      prominence: 'headline',
    },
  ]);
  draft.group('Capacity', [
    tvl && { id: 'tvl', label: 'TVL', value: tvl, format: 'Usd', note: PRICED_BY_AAVE },
    { id: 'totalAssets', label: 'Total assets', value: total, ...assets },
    { id: 'totalSupply', label: 'Total shares', value: draft.own('totalSupply()'), ...shares },
    draft.has('maxDeposit(address)') && {
      id: 'maxDeposit',
      label: 'Deposit cap',
      value: draft.own('maxDeposit(address)', ACCOUNT),
      ...assets,
    },
  ]);
  draft.group('Yours', [
    { id: 'shares', label: 'Shares', value: held, ...shares },
    { id: 'worth', label: 'Worth', value: mul(held, rateFor(oneShare * MANY_SHARES)), ...assets },
    { id: 'withdrawable', label: 'Can withdraw', value: withdrawable, ...assets },
    wallet && { id: 'wallet', label: 'In wallet', value: wallet, ...assets },
  ]);
  draft.group('More', [
    draft.has('maxRedeem(address)') && {
      id: 'maxRedeem',
      label: 'Can redeem',
      value: draft.own('maxRedeem(address)', ACCOUNT),
      ...shares,
      prominence: 'other',
    },
    draft.has('maxMint(address)') && {
      id: 'maxMint',
      label: 'Can mint',
      value: draft.own('maxMint(address)', ACCOUNT),
      ...shares,
      prominence: 'other',
    },
  ]);

  const [receiver, owner] = [self('Recipient'), self('Owner')];
  const [someAssets, someShares] = [amountOf(asset, 'Amount'), amountOf('@.to', 'Shares')];
  draft.action(
    'deposit(uint256,address)',
    [{ ...someAssets, role: 'spend', ...(wallet && limitOf('Balance', asset, wallet)) }, receiver],
    'Deposit',
  );
  draft.action(
    'withdraw(uint256,address,address)',
    [{ ...someAssets, ...limitOf('Can withdraw', asset, withdrawable) }, receiver, owner],
    'Withdraw',
  );
  draft.action('mint(uint256,address)', [someShares, receiver]);
  draft.action('redeem(uint256,address,address)', [
    { ...someShares, ...limitOf('Balance', address, held) },
    receiver,
    owner,
  ]);
  for (const name of ['convertToShares', 'previewDeposit', 'previewWithdraw'])
    draft.query(`${name}(uint256)`, [someAssets], shares);
  for (const name of ['convertToAssets', 'previewMint', 'previewRedeem'])
    draft.query(`${name}(uint256)`, [someShares], assets);
  for (const name of ['maxDeposit', 'maxWithdraw']) draft.query(`${name}(address)`, [], assets);
  for (const name of ['maxMint', 'maxRedeem']) draft.query(`${name}(address)`, [], shares);
  draft.event('Deposit(address,address,uint256,uint256)', { 2: assets, 3: shares });
  draft.event('Withdraw(address,address,address,uint256,uint256)', { 3: assets, 4: shares });
}
