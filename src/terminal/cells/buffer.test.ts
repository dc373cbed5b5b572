import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GROUND, INK, lift } from '../theme.ts';
import { CellBuffer } from './buffer.ts';
import { breakLines, glyphsOf, neutralise, truncate, widthOf } from './glyphs.ts';
import { Surface } from './surface.ts';

const seeded = { seed: 11, numRuns: 150 };
const [COLUMNS, ROWS] = [24, 4];
const nasty = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.string({
    unit: fc.constantFrom(
      '\x1b[2J',
      '\x1b]0;x\x07',
      '\x9b31m',
      '\r\n',
      '\u202e',
      '漢',
      '🚀',
      'e\u0301',
      '\b',
      'a',
      ' ',
    ),
    maxLength: 8,
  }),
);

function painted(writes: { x: number; y: number; text: string }[]): CellBuffer {
  const buffer = new CellBuffer(COLUMNS, ROWS);
  const area = { x: 0, y: 0, width: COLUMNS, height: ROWS };
  for (const { x, y, text } of writes)
    new Surface({ buffer, now: 0, isCalm: true, repaintIn() {} }, area, area).text(x, y, text, INK.rose);
  return buffer;
}

test('a real terminal that is fed the differences shows exactly the cells, whatever the text', async () => {
  const frame = fc.array(fc.record({ x: fc.integer({ min: -3, max: COLUMNS }), y: fc.nat(ROWS - 1), text: nasty }), {
    maxLength: 6,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(frame, { minLength: 1, maxLength: 3 }), async (frames) => {
      const terminal = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
      const buffers = frames.map(painted);
      const output = buffers.map((buffer, index) => buffer.diff(buffers[index - 1])).join('');
      await new Promise<void>((done) => terminal.write(`\x1b[?7l${output}`, done));
      for (const [index, glyph] of buffers.at(-1)!.glyphs.entries()) {
        const cell = terminal.buffer.active.getLine(Math.floor(index / COLUMNS))!.getCell(index % COLUMNS)!;
        expect(cell.getChars().trim()).toBe(glyph.trim());
      }
    }),
    seeded,
  );
});

test('only what changed is written', () => {
  const [before, after] = ['1,234.50', '1,234.60'].map((text) => painted([{ x: 2, y: 1, text }]));
  expect(after!.diff(before)).toBe('\x1b[2;9H\x1b[48;2;6;6;8m\x1b[38;2;170;112;136m6');
  expect(after!.diff(after)).toBe('');
});

test('controls and overrides become visible', () => {
  expect(neutralise('a\x1b[0m\u202eb\u200b\n')).toBe('a�[0m�b�↵');
  expect(neutralise('café 漢')).toBe('café 漢');
});

test('cut text fits and says so, and wrapped text loses nothing', () => {
  fc.assert(
    fc.property(nasty, fc.integer({ min: 2, max: 12 }), (text, width) => {
      const cut = truncate(text, width);
      expect(widthOf(cut)).toBeLessThanOrEqual(width);
      expect(cut === text || cut.endsWith('…')).toBe(true);
      const glyphs = glyphsOf(text);
      const lines = breakLines(glyphs, width).map(([start, end]) => glyphs.slice(start, end));
      expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(width);
      expect(lines.flat().join('').replaceAll(' ', '')).toBe(glyphs.join('').replaceAll(' ', ''));
    }),
    seeded,
  );
});

test('every ink reaches 4.5:1 on the grounds that it is used on', () => {
  const luminance = (color: number) =>
    [0.2126, 0.7152, 0.0722].reduce((total, weight, index) => {
      const channel = ((color >> (16 - 8 * index)) & 0xff) / 255;
      return total + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
    }, 0);
  const contrast = (ink: number, ground: number) => (luminance(ink) + 0.05) / (luminance(ground) + 0.05);
  for (const ink of Object.values(INK)) {
    for (const ground of [GROUND.void, GROUND.mid, GROUND.phosphor])
      expect(contrast(ink, ground)).toBeGreaterThanOrEqual(4.5);
    expect(contrast(lift(ink), GROUND.selected)).toBeGreaterThanOrEqual(4.5);
  }
});
