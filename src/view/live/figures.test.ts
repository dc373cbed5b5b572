import { expect, test } from 'vitest';
import { listedTokens } from '../../chain/tokens.ts';
import type { DisplayField } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { printFields } from './figures.ts';

test('a price is raw in its shown unit, also when it is a whole number of base units', () => {
  const tokens = listedTokens(1);
  const [usdc, , dai] = tokens;
  const price: DisplayField = {
    ...{ id: 'price', label: 'Price', widget: 'Text', group: '', prominence: 'primary' },
    ...{ format: 'Price', token: dai!.address, per: usdc!.address, value: { int: '1500000000000' } },
  };
  const schema = { ...generateSchema({ abi: [] }).schema, tokens, display_fields: [price] };
  expect(printFields(schema, {}, 'ETH')).toMatchObject([{ raw: '1.5', text: expect.stringMatching(/^1\.50/) }]);
});
