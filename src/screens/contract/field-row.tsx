import { type ReactElement, useState } from 'react';
import { fixed } from '../../schema/decimal.ts';
import { evaluate } from '../../schema/evaluate.ts';
import { formatResult, textOf } from '../../schema/format.ts';
import { absolute, divide, ratio, shift, subtract } from '../../schema/ratio.ts';
import type { DisplayField } from '../../schema/schema.ts';
import { widthOf } from '../../terminal/cells/glyphs.ts';
import { BarChart } from '../../terminal/charts/bar-chart.tsx';
import { FlashNumber } from '../../terminal/charts/flash-number.tsx';
import { Gauge } from '../../terminal/charts/gauge.tsx';
import { LineChart, Sparkline } from '../../terminal/charts/line-chart.tsx';
import { Box, Text, useBreakpoint } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { cellText } from '../../terminal/widgets/table-model.ts';
import { useView } from '../live/live.ts';
import { lazy } from '../parts/lazy.tsx';
import { useSession } from '../session.ts';
import { cellOf, cellOfResult, historyOf } from './figures.ts';

const FieldDetail = lazy(async () => (await import('./field-detail.tsx')).FieldDetail);

/** A longer value is text rather than a figure. It wraps up to three lines or so, and Enter shows the rest. */
const MAX_FIGURE_WIDTH = 32;
const MAX_TEXT_LENGTH = 120;
const MAX_BARS = 8;

/** One field: its label, its value, and whatever picture its widget asks for. Enter opens its detail. */
export function FieldRow({ field, chartHeight }: { field: DisplayField; chartHeight?: number }): ReactElement {
  const live = useView();
  const { account } = useSession();
  const [isOpen, setOpen] = useState(false);
  const isPhone = useBreakpoint() === 'phone';
  const { answers } = live.snapshot;
  const result = evaluate(field.value, answers);
  const isHeadline = field.prominence === 'headline';
  const formats = { ...live.formats, compact: field.format !== 'Token' && field.format !== 'Eth' };
  const cell = cellOf(field, answers, formats, account);
  const whole = cellText(cell);
  const history = field.widget === 'Sparkline' ? historyOf(field, live) : undefined;
  const entries = field.widget === 'BarChart' && result.ok && Array.isArray(result.value) ? result.value : [];
  const bars =
    entries.length > MAX_BARS
      ? []
      : entries.map((value, index) => {
          const entry = cellOfResult({ ok: true, value }, field, formats);
          return { label: ` ${index}`, size: entry.order ?? 0, text: cellText(entry) };
        });
  const hasChart = isHeadline && history && chartHeight;

  const value =
    widthOf(whole) > MAX_FIGURE_WIDTH && !isHeadline ? (
      <Text grow={1} wrap align="right" color={cell.color}>
        {whole.length > MAX_TEXT_LENGTH ? `${whole.slice(0, MAX_TEXT_LENGTH)}…` : whole}
      </Text>
    ) : (
      <FlashNumber
        text={cell.text}
        unit={cell.unit}
        size={cell.order}
        grow={1}
        align={hasChart ? 'left' : 'right'}
        color={isHeadline && result.ok ? INK.bone : cell.color}
      />
    );
  const copyText = textOf({ ...formatResult(result, field, live.formats), unit: '' });
  return (
    <>
      <Box
        role="group"
        label={field.label}
        focus="item"
        row
        wrap
        gap={2}
        copyText={copyText}
        onActivate={() => setOpen(true)}
      >
        {!hasChart && <Text>{field.label}</Text>}
        {history && !hasChart && !isPhone && (
          <Sparkline label={`${field.label} history`} width={12} points={history.points} />
        )}
        {bars.length === 0 && value}
        {hasChart && <Change field={field} since={history.since} />}
      </Box>
      {field.widget === 'Gauge' && cell.order !== undefined && (
        <Gauge label={`${field.label} gauge`} share={cell.order} />
      )}
      {bars.length > 0 && <BarChart label={`${field.label} entries`} bars={bars} />}
      {hasChart && <Box height={1} />}
      {hasChart && <LineChart label={`${field.label} chart`} grow={1} height={chartHeight} {...history} />}
      {isOpen && <FieldDetail field={field} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The move over the span of the chart. */
function Change({ field, since }: { field: DisplayField; since: string }): ReactElement | null {
  const values = useView().samples.flatMap((sample) => sample.values[field.id] ?? []);
  const [first, last] = [values[0], values.at(-1)];
  if (!first?.n || !last || values.length < 2) return null;
  const change = shift(subtract(divide(last, first), ratio(1n)), 2);
  const size = fixed(absolute(change), 2);
  const [mark, color] = size === '0.00' ? ['', INK.text] : change.n > 0n ? ['▲ ', INK.success] : ['▼ ', INK.rose];
  return <Text color={color}>{`${mark}${size}% in ${since.slice(1)}`}</Text>;
}
