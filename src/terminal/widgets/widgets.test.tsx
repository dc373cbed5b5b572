// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { mount } from '../../../test/terminal.tsx';
import { BarChart } from '../charts/bar-chart.tsx';
import { Gauge } from '../charts/gauge.tsx';
import { LineChart, Sparkline } from '../charts/line-chart.tsx';
import { Box, Text } from '../primitives.tsx';
import { RadioGroup } from './choices.tsx';
import { Pane } from './pane.tsx';
import { Table } from './table.tsx';

async function picture(node: React.ReactNode, columns: number, rows: number) {
  const screen = await mount(<Box>{node}</Box>, columns, rows);
  const lines = screen.lines();
  screen.unmount();
  return lines;
}

const pointsOf = (...ys: number[]) => ys.map((y, x) => ({ x, y, text: y.toFixed(1) }));

test('a pane cuts what does not fit, and shows that it did', async () => {
  expect(
    await picture(
      <Pane title="Pool">
        <Text>12,345,678.90</Text>
      </Pane>,
      14,
      3,
    ),
  ).toEqual(['┌ ▸ Pool ────┐', '│ 12,345,67… │', '└────────────┘']);
});

test.each([
  [0, '────────'],
  [0.5, '━━━━────'],
  [7, '━━━━━━━━'],
  [Number.NaN, '────────'],
])('a gauge at %d', async (share, line) => {
  expect(await picture(<Gauge label="Use" share={share} />, 8, 1)).toEqual([line]);
});

test('bars are measured against the largest, and all zeros draw none', async () => {
  const bars = (...sizes: number[]) => (
    <BarChart label="Held" bars={sizes.map((size, index) => ({ label: `${index}`, size, text: `${size}` }))} />
  );
  expect(await picture(bars(8, 2), 8, 2)).toEqual(['0 ━━━━ 8', '1 ━─── 2']);
  expect(await picture(bars(0, 0), 8, 2)).toEqual(['0 ──── 0', '1 ──── 0']);
});

test('a sparkline rises through the dots, and one sample draws nothing', async () => {
  expect(await picture(<Sparkline label="Rate" points={pointsOf(0, 1, 2, 3)} />, 2, 1)).toEqual(['⡠⠊']);
  expect(await picture(<Sparkline label="Rate" points={pointsOf(5)} />, 2, 1)).toEqual(['']);
});

test('a chart is labelled with its own highest and lowest figures, and survives having no room', async () => {
  const chart = <LineChart label="Price" height={3} since="-1m" points={pointsOf(1, 1, 9, 9)} />;
  expect(await picture(chart, 13, 3)).toEqual([
    expect.stringMatching(/^9\.0 ┤ +[⠀-⣿]*⠉⠉$/),
    expect.stringMatching(/^1\.0 ┤⣀⣀/),
    '     -1m  now',
  ]);
  expect(await picture(chart, 1, 1)).toHaveLength(1);
});

test('a table of 50,000 rows renders only those in view, and reaches the last', async () => {
  const rows = Array.from({ length: 50_000 }, (_, index) => index);
  let cellsMade = 0;
  const cell = (row: number) => {
    cellsMade++;
    return { text: `row ${row}`, order: row };
  };
  const opened: number[] = [];
  const table = (
    <Table
      title="Many"
      rows={rows}
      columns={[{ label: 'Name', cell }]}
      keyOf={String}
      lines={3}
      empty=""
      autoFocus
      onOpen={(row) => opened.push(row)}
    />
  );
  const screen = await mount(<Box>{table}</Box>, 44, 6);
  screen.listen();
  await screen.press('End', 'ArrowUp', 'Enter');
  expect(
    screen
      .lines()
      .slice(2, 5)
      .map((line) => line.slice(1, -1).trim()),
  ).toEqual(['row 49997', '▸ row 49998', 'row 49999']);
  expect(opened).toEqual([49_998]);
  expect(cellsMade).toBeLessThan(200);
  await screen.press('S');
  expect(screen.lines()[2]).toContain('▸ row 49999');
  screen.unmount();
});

test('a long list of choices shows the chosen one, and Enter searches the rest', async () => {
  const options = Array.from({ length: 40 }, (_, index) => ({ label: `Coin ${index}`, value: `${index}` }));
  const chosen: string[] = [];
  const screen = await mount(
    <Box>
      <RadioGroup label="Asset" options={options} value="7" onChange={(value) => chosen.push(value)} />
    </Box>,
    60,
    20,
  );
  screen.listen();
  expect(screen.lines()[0]).toBe(' ◉ Coin 7  ▾ Enter for all 40');
  await screen.press('Enter', 'ArrowDown', 'ArrowDown', 'Enter');
  expect(chosen).toEqual(['2']);
});
