import type { Address } from 'viem';
import { add, div, int, nonzero, pow10 } from '../../schema/expr.ts';
import type { FormParam } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { inToken, symbolOf } from './parts.ts';

/** Curve counts its fee in parts of 10^10. */
const FEE_DECIMALS = 10;

export function curveTemplate(draft: SchemaDraft): void {
  const { schema } = draft;
  const signatures = [...draft.subject.functions.keys()];
  const find = (pattern: RegExp): string | undefined => signatures.find((signature) => pattern.test(signature));
  const coins = (draft.subject.facts.lists?.[find(/^coins\(u?int\d+\)/) ?? ''] ?? []) as Address[];
  const balances = find(/^balances\(u?int\d+\)/);
  const quote = find(/^get_dy\(u?int\d+,u?int\d+,uint256\)/);
  const symbols = coins.map((coin) => symbolOf(draft, coin));
  const [first, second] = coins.map((coin) => draft.token(coin));

  schema.layout = 'TwoColumn';
  if (coins.length > 0) schema.title = symbols.join('/');
  if (quote && first && second) {
    const one = 10n ** BigInt(second.decimals);
    const value = div(nonzero(draft.own(quote, '1', '0', String(one))), int(one));
    const unit = { format: 'Price', token: first.address, per: second.address } as const;
    const note = `The pool's own quote for selling one ${second.symbol}, after its fee.`;
    draft.group('Price', [
      { id: 'price', label: 'Price', value, ...unit, widget: 'Sparkline', prominence: 'headline', note },
    ]);
  }
  draft.group('Pool', [
    draft.has('get_virtual_price()') && {
      id: 'virtual_price',
      label: 'Virtual price',
      value: div(draft.own('get_virtual_price()'), pow10(18)),
      format: 'Number',
    },
    draft.has('fee()') && {
      id: 'fee',
      label: 'Fee',
      value: div(draft.own('fee()'), pow10(FEE_DECIMALS)),
      format: 'Percent',
    },
    draft.has('A()') && { id: 'A', label: 'Amplification Coefficient', value: draft.own('A()'), format: 'Raw' },
  ]);
  if (!balances || coins.length === 0) return;

  const holdings = coins.map((coin, index) => ({
    coin,
    held: draft.own(balances, String(index)),
    decimals: draft.token(coin)?.decimals,
  }));
  // Shares by count mean something only where the coins are meant to be worth the same. Other pools have `gamma`.
  const isPegged = !draft.has('gamma()') && holdings.every(({ decimals }) => decimals !== undefined);
  const counts = holdings.map(({ held, decimals }) => div(held, pow10(decimals ?? 0)));
  schema.tables.push({
    id: 'balances',
    title: 'Pool Balances',
    columns: [
      { id: 'held', label: 'In pool' },
      ...(isPegged
        ? [{ id: 'share', label: 'Share', widget: 'Gauge', note: 'By count of whole tokens, not by value.' } as const]
        : []),
      { id: 'wallet', label: 'In wallet' },
    ],
    rows: holdings.map(({ coin, held }, index) => ({
      id: String(index),
      label: `${symbols[index]}`,
      cells: [
        { value: held, ...inToken(coin) },
        ...(isPegged ? [{ value: div(counts[index] ?? held, add(...counts)), format: 'Percent' } as const] : []),
        { value: draft.balanceOf(coin), ...inToken(coin) },
      ],
    })),
  });
  addSwap(draft, find(/^exchange\(u?int\d+,u?int\d+,uint256,uint256\)/) ?? '', coins);
}

function addSwap(draft: SchemaDraft, signature: string, coins: Address[]): void {
  const [from, to] =
    draft.subject.functions.get(signature)?.inputs.map((input, index) => input.name || `[${index}]`) ?? [];
  const choices = coins.map((token, index) => ({ label: symbolOf(draft, token), value: String(index), token }));
  const coin = (label: string, first: string): Partial<FormParam> => ({
    label,
    widget: 'RadioGroup',
    choices,
    default: first,
  });
  const amountIn = (tokenPath: string | undefined): FormParam['meaning'] => ({
    format: 'tokenAmount',
    tokenPath,
    evidence: 'template',
  });
  const by_token = Object.fromEntries(coins.map((token) => [token, draft.balanceOf(token)]));
  draft.action(
    signature,
    [
      coin('Pay with', '0'),
      coin('Receive', '1'),
      { label: 'Amount', meaning: amountIn(from), role: 'spend', limit: { label: 'Balance', by_token } },
      { label: 'Minimum received', meaning: amountIn(to), role: 'minimum', optional: true },
    ],
    'Swap',
  );
}
