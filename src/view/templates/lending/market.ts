import { apy, div } from '../../../schema/expr.ts';
import type { Expr, Unit } from '../../../schema/schema.ts';
import type { FieldInput, SchemaDraft } from '../../generate/draft.ts';
import { field, PERCENT } from '../kit/fields.ts';

/** A market that lends one asset. */
export interface Market {
  unit: Unit;
  supplied: Expr;
  borrowed: Expr;
  rates: (FieldInput | undefined)[];
  yours: { supplied: Expr; owed: Expr; wallet: Expr | undefined };
  note?: string;
}

export function addMarketFigures(draft: SchemaDraft, { unit, supplied, borrowed, rates, yours, note }: Market): void {
  draft.group('Market', [
    field('total_supplied', 'Total supplied', supplied, unit, { prominence: 'headline', note }),
    field('total_borrowed', 'Total borrowed', borrowed, unit, { note }),
    ...rates,
    field('utilisation', 'Utilisation', div(borrowed, supplied), PERCENT, { widget: 'Gauge' }),
  ]);
  draft.group('Yours', [
    field('your_supply', 'You supply', yours.supplied, unit, { note }),
    field('your_debt', 'You owe', yours.owed, unit, { note, in_review: true }),
    field('wallet', 'In wallet', yours.wallet, unit),
  ]);
}

export const SIDES = [
  ['supply', 'Supply'],
  ['borrow', 'Borrow'],
] as const;

export function apyField([side, label]: (typeof SIDES)[number], yearly: Expr, how: string): FieldInput | undefined {
  const note = `${how} Rewards are not included.`;
  return field(`${side}_apy`, `${label} APY`, apy(yearly), PERCENT, { widget: 'Sparkline', note });
}
