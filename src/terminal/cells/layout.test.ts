import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CellBuffer } from './buffer.ts';
import { type Node, split } from './layout.ts';
import { paint } from './paint.ts';

const seeded = { seed: 7, numRuns: 300 };
const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);

test.each([
  [10, [{ basis: 2 }, { basis: 0, grow: 1 }], [2, 8]],
  [
    100,
    [
      { basis: 0, grow: 3 },
      { basis: 0, grow: 2 },
    ],
    [60, 40],
  ],
  [
    10,
    [
      { basis: 3, shrinks: true },
      { basis: 30, shrinks: true },
    ],
    [3, 7],
  ],
  [0, [{ basis: 4, shrinks: true }], [0]],
])('%i cells are shared out', (total, parts, sizes) => {
  expect(split(total, parts)).toEqual(sizes);
});

test('parts that can grow and shrink fill the room exactly, in whole cells', () => {
  const part = fc.record({ basis: fc.nat(80), grow: fc.integer({ min: 1, max: 5 }), shrinks: fc.constant(true) });
  fc.assert(
    fc.property(fc.nat(300), fc.array(part, { minLength: 1, maxLength: 8 }), (total, parts) => {
      const sizes = split(total, parts);
      expect(sum(sizes)).toBe(total);
      expect(sizes.every((size) => Number.isInteger(size) && size >= 0)).toBe(true);
    }),
    seeded,
  );
});

test('whatever the tree, a node shows only inside its parent, and siblings never overlap', () => {
  const style = fc.record(
    {
      row: fc.boolean(),
      wrap: fc.boolean(),
      scroll: fc.boolean(),
      width: fc.nat(40),
      height: fc.nat(12),
      grow: fc.nat(3),
      gap: fc.nat(2),
      padX: fc.nat(2),
      padY: fc.nat(1),
      border: fc.constant({ title: 'Pane' }),
    },
    { requiredKeys: [] },
  );
  const { tree } = fc.letrec<{ tree: Node }>((tie) => ({
    tree: fc.record({
      style,
      offset: fc.nat(9),
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 4 })),
    }),
  }));
  fc.assert(
    fc.property(tree, fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 20 }), (root, columns, rows) => {
      const buffer = new CellBuffer(columns, rows);
      const placed = paint(
        [root],
        { buffer, now: 0, isCalm: true, repaintIn() {} },
        { node: undefined, lockedPane: undefined, isHighlighted: false },
      );
      const cellsOf = (node: Node) => {
        const { x, y, width, height } = placed.get(node)!.visible;
        return Array.from(
          { length: width * height },
          (_, index) => `${x + (index % width)},${y + Math.floor(index / width)}`,
        );
      };
      expect(buffer.glyphs).toHaveLength(columns * rows);
      for (const node of placed.keys()) {
        const [own, theirs] = [new Set(cellsOf(node)), node.children.flatMap(cellsOf)];
        expect(theirs.every((cell) => own.has(cell))).toBe(true);
        expect(new Set(theirs).size).toBe(theirs.length);
      }
    }),
    seeded,
  );
});
