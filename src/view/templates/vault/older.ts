import { mul } from '../../../schema/expr.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { ownAmount } from '../erc20.ts';
import { field, setUnits } from '../kit/fields.ts';
import { addTab, self, spend } from '../kit/params.ts';
import { addressFrom, getterOf, number, numberFact, scaled } from '../kit/reads.ts';
import { inToken } from '../parts.ts';
import { addVaultFigures } from './figures.ts';

const PRICE = 'pricePerShare getPricePerFullShare';
const TOTAL = 'totalAssets underlyingBalanceWithInvestment balance totalUnderlying totalBalance';

/** Vaults from before ERC-4626: Yearn V1 and V2, Beefy, Harvest, and their forks. */
export function olderVaultTemplate(draft: SchemaDraft): void {
  const asset = addressFrom(draft, 'want token underlying');
  const assets = inToken(asset);
  const decimals = priceDecimals(draft);
  const stated = number(draft, PRICE);
  const price = decimals === undefined ? undefined : scaled(stated, decimals);

  addVaultFigures(draft, {
    asset,
    price,
    priceNote: `The vault's own price for a share, which has ${decimals} decimals, before any fee on withdrawal.`,
    worth: price && mul(draft.balanceOf(draft.address), price),
    total: number(draft, TOTAL),
    room: field('room', 'Room for deposits', number(draft, 'availableDepositLimit'), assets),
  });

  const [amount, recipient] = [spend(draft, asset), self('Recipient')];
  addTab(draft, 'Deposit', { 'deposit(uint256)': [amount], 'deposit(uint256,address)': [amount, recipient] });
  // Some forks withdraw an amount of the asset under the same signature.
  const name = draft.subject.find('withdraw(uint256)')?.inputs[0]?.name ?? '';
  const takesShares = /share/i.test(name) || (!/amount|asset/i.test(name) && usualDecimals(draft) !== undefined);
  addTab(draft, 'Withdraw', { 'withdraw(uint256)': takesShares ? [ownAmount(draft, 'Shares')] : [] });
  if (draft.has('apiVersion()')) {
    setUnits(draft, 'depositLimit totalDebt totalIdle lockedProfit', assets);
    setUnits(draft, 'maxAvailableShares', inToken(draft.address));
  }
  setUnits(draft, 'available underlyingBalanceInVault', assets);
}

/** Yearn V2 and Harvest give the price in the shares' decimals. Yearn V1 and Beefy give it in 18. */
function usualDecimals(draft: SchemaDraft): number | undefined {
  if (draft.has('apiVersion()') || draft.has('underlyingUnit()')) return draft.token(draft.address)?.decimals;
  return draft.has('getPricePerFullShare()') && draft.has('balance()') ? 18 : undefined;
}

/** The scale at which the stated price agrees with what the vault holds for each share, to within a factor of two. */
function priceDecimals(draft: SchemaDraft): number | undefined {
  const [price, total, supply] = [PRICE, TOTAL, 'totalSupply'].map((names) =>
    numberFact(draft, getterOf(draft, names)),
  );
  if (!price || !total || !supply) return usualDecimals(draft);
  return [draft.token(draft.address)?.decimals ?? 18, 18].find((decimals) => {
    const [stated, held] = [price * supply, total * 10n ** BigInt(decimals)];
    return stated < held * 2n && held < stated * 2n;
  });
}
