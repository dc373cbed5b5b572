import type { Address } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import { type Answers, evaluate, type Result } from '../../schema/evaluate.ts';
import { format, formatAge, formatResult, inHumanUnits } from '../../schema/format.ts';
import { approximate, isRatio } from '../../schema/ratio.ts';
import type { DisplayField, Figure, Unit } from '../../schema/schema.ts';
import type { LabelledPoint } from '../../terminal/charts/line-chart.tsx';
import { type Color, INK } from '../../terminal/theme.ts';
import type { Cell } from '../../terminal/widgets/table-model.ts';
import type { Live } from '../live/live.ts';

const HEALTH = { danger: 1.2, caution: 2 };

/** A figure as the widgets take it. `order` is only for sorting, gauges and the direction of a flash. */
export function cellOf(figure: Figure, answers: Answers, formats: Live['formats'], account?: Address): Cell {
  return cellOfResult(evaluate(figure.value, answers), figure, formats, account);
}

export function cellOfResult(result: Result, unit: Unit, formats: Live['formats'], account?: Address): Cell {
  if (result.ok && typeof result.value === 'string' && sameAddress(result.value, account))
    return { text: 'you', color: INK.bright };
  const name =
    result.ok &&
    typeof result.value === 'string' &&
    unit.format === 'Address' &&
    formats.names?.[result.value.toLowerCase()];
  if (name) return { text: name, color: INK.bright };
  const { figure, unit: suffix } = formatResult(result, unit, formats);
  const order =
    result.ok && isRatio(result.value) ? approximate(inHumanUnits(result.value, unit, formats.tokens)) : undefined;
  const isAtRisk = unit.format === 'Health' && order !== undefined && order < HEALTH.caution;
  const mark = isAtRisk ? (order < HEALTH.danger ? '╱╲ ' : '! ') : '';
  return { text: mark + figure, unit: suffix, order, color: colorOf(result, isAtRisk) };
}

function colorOf(result: Result, isAtRisk: boolean): Color {
  if (isAtRisk) return INK.warning;
  return !result.ok || (isRatio(result.value) && result.value.n === 0n) ? INK.text : INK.bright;
}

/** A field's history, with how far back it goes. */
export function historyOf(field: DisplayField, { samples, formats }: Live): { points: LabelledPoint[]; since: string } {
  const points = samples.flatMap(({ timestamp, values }) => {
    const value = values[field.id];
    return value
      ? {
          x: Number(timestamp),
          y: approximate(value),
          text: format(value, field, { ...formats, compact: true }).figure,
        }
      : [];
  });
  return { points, since: `-${formatAge((points.at(-1)?.x ?? 0) - (points[0]?.x ?? 0))}` };
}
