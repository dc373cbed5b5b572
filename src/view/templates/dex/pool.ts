// What every pool of two tokens shows, however it finds its price.
import type { Address } from 'viem';
import { sameAddress } from '../../../chain/calls.ts';
import { listedTokens } from '../../../chain/tokens.ts';
import { abs, add, div, ifNegative, int } from '../../../schema/expr.ts';
import type { Expr } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { poolFacts } from '../../generate/facts.ts';
import { dollars, inToken, PRICED_BY_AAVE, symbolOf } from '../parts.ts';

export type Pair<Item> = [Item, Item];

export interface Pool {
  /** Base units of token1 for one of token0. */
  price: Expr;
  priceNote: string;
  holdings: Pair<Expr>;
  swap: { event: string; inflows: Pair<Expr>; recipient: Expr };
  /** The playbook that trades on a confirmed pool, if the chain has its router. */
  route?: { action: string; fixed: Record<string, string> };
}

export function poolTemplate(draft: SchemaDraft, pool: Pool): void {
  const { schema, subject } = draft;
  const tokens = pairOf(draft);
  const symbols = tokens.map((token, index) => symbolOf(draft, token, `Token ${index}`));
  const [quote, base] = quoteFirst(draft, tokens) ? ([0, 1] as const) : ([1, 0] as const);
  const price = quote === 1 ? pool.price : div(int(1), pool.price);
  const unit = { format: 'Price', token: tokens[quote], per: tokens[base] } as const;
  const [usd0, usd1] = pool.holdings.map((held, index) => dollars(draft, held, tokens[index]));
  const { inflows } = pool.swap;

  if (tokens[0]) schema.title = symbols.join('/');
  draft.group('Price', [
    {
      id: 'price',
      label: 'Price',
      value: price,
      ...unit,
      widget: 'Sparkline',
      prominence: 'headline',
      note: pool.priceNote,
    },
  ]);
  draft.group('Liquidity', [
    ...pool.holdings.map((value, index) => ({
      id: `reserve${index}`,
      label: `${symbols[index]}`,
      value,
      ...inToken(tokens[index]),
    })),
    usd0 && usd1 && { id: 'tvl', label: 'TVL', value: add(usd0, usd1), format: 'Usd', note: PRICED_BY_AAVE },
  ]);
  schema.feed = {
    title: 'Recent swaps',
    event: pool.swap.event,
    columns: [
      { label: 'Side', value: ifNegative(inflows[base], { text: 'Buy' }, { text: 'Sell' }), format: 'Text' },
      { label: 'Amount', value: abs(inflows[base]), ...inToken(tokens[base]) },
      { label: 'For', value: abs(inflows[quote]), ...inToken(tokens[quote]) },
      { label: 'Recipient', value: pool.swap.recipient, format: 'Address' },
    ],
  };

  const [paid, bought] = [tokens[quote], tokens[base]];
  if (!paid || !bought) return;
  const balances = { [paid]: draft.balanceOf(paid), [bought]: draft.balanceOf(bought) };
  draft.group(
    'Yours',
    tokens.map((token, index) => ({
      id: `wallet${index}`,
      label: `${symbols[index]} in wallet`,
      value: draft.balanceOf(token),
      ...inToken(token),
    })),
  );
  if (subject.isConfirmed && pool.route) {
    schema.playbook_forms.push({
      ...pool.route,
      label: 'Swap',
      pair: [paid, bought],
      spot: div(int(1), price),
      balances,
    });
  } else {
    schema.notes.push('No Swap tab: Sanctum knows no router whose factory made this pool.');
  }
}

export function pairOf(draft: SchemaDraft): Pair<Address | undefined> {
  const { token0, token1 } = poolFacts(draft.known.facts);
  return [token0, token1];
}

/** Prices are quoted in a dollar coin before ether, and in a listed token before any other. */
export function quoteFirst(draft: SchemaDraft, tokens: Pair<Address | undefined>): boolean {
  const listed = listedTokens(draft.schema.contract?.chain_id ?? 0);
  return sameAddress(
    listed.find(({ address }) => tokens.some((token) => sameAddress(token, address)))?.address,
    tokens[0],
  );
}
