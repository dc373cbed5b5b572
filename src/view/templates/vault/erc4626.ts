import { div, int, mul } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { field } from '../kit/fields.ts';
import { self, spend } from '../kit/params.ts';
import { addressFrom, yours } from '../kit/reads.ts';
import { amountOf, inToken, limitOf } from '../parts.ts';
import { addVaultFigures } from './figures.ts';

/** The price of one share is rounded to the asset's decimals. That of a billion values a holding to the last digit. */
const MANY_SHARES = 10n ** 9n;
/** An asset with fewer decimals would round away digits that a price shows. */
const PRICE_DIGITS = 6;

export function erc4626Template(draft: SchemaDraft): void {
  const { address } = draft;
  const asset = addressFrom(draft, 'asset');
  const [assets, shares] = [inToken(asset), inToken(address)];
  // Without decimals this only sizes the sample: a few base units would convert to nothing.
  const oneShare = 10n ** BigInt(draft.token(address)?.decimals ?? 18);
  const rateFor = (count: bigint): Expr => div(draft.own('convertToAssets(uint256)', String(count)), int(count));
  const held = draft.balanceOf(address);
  const withdrawable = draft.own('maxWithdraw(address)', ACCOUNT);

  addVaultFigures(draft, {
    asset,
    price: rateFor((draft.token(asset)?.decimals ?? PRICE_DIGITS) < PRICE_DIGITS ? oneShare * MANY_SHARES : oneShare),
    priceNote: 'What the vault says that one share converts to, before any fee on withdrawal.',
    worth: mul(held, rateFor(oneShare * MANY_SHARES)),
    total: draft.own('totalAssets()'),
    room: field('maxDeposit', 'Room for deposits', yours(draft, 'maxDeposit'), assets),
    withdrawable,
  });

  const [receiver, owner] = [self('Recipient'), self('Owner')];
  const [someAssets, someShares] = [amountOf(asset, 'Amount'), amountOf('@.to', 'Shares')];
  draft.action('deposit(uint256,address)', [spend(draft, asset), receiver], 'Deposit');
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
