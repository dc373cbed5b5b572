// @vitest-environment happy-dom
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { mount, screenOf } from '../../../test/terminal.tsx';
import { normalizeAbi } from '../../abi/normalize.ts';
import { schemaShape } from '../../schema/validate.ts';
import { widthOf } from '../../terminal/cells/glyphs.ts';
import { preloadScreens } from '../parts/lazy.tsx';

const rows = readFileSync('../shared/corpus/families.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

beforeAll(preloadScreens);

test.each(rows.map((row) => [row.id, row.abi]))('%s renders at three widths', async (_, abi) => {
  const { schema, at } = await screenOf(normalizeAbi(abi));
  expect(schemaShape.parse(schema)).toEqual(schema);
  const [form] = schema.action_forms.toSorted((a, b) => b.fn_signature.length - a.fn_signature.length);
  for (const columns of [49, 100, 160]) {
    const screen = await mount(at({}), columns, 48);
    const check = (expected: RegExp) => {
      const lines = screen.lines();
      expect(lines.join('\n')).toMatch(expected);
      expect(lines.join('\n')).not.toMatch(/undefined|NaN|\[object/);
      expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(columns);
    };
    check(/1 Overview[\s\S]*┌[\s\S]*link/);
    await screen.render(at({ tab: 'functions' }));
    check(/Functions [─═]/);
    if (form) {
      await screen.render(at({ form: form.fn_signature }));
      check(/F8 Review/);
    }
    screen.unmount();
  }
});
