import fc from 'fast-check';
import { type Abi, type AbiParameter, parseAbi } from 'viem';
import { describe, expect, it } from 'vitest';
import type { FormParam, ViewSchema } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { addMeanings } from '../meaning/meanings.ts';
import { applyDescriptor } from './apply.ts';
import { draftDescriptor } from './draft.ts';
import { loadDescriptor } from './load.ts';

function schemaOf(abi: Abi): ViewSchema {
  return addMeanings(generateSchema({ abi }).schema, abi);
}

function mapParams(schema: ViewSchema, change: (param: FormParam) => FormParam): ViewSchema {
  const visit = (param: FormParam): FormParam => ({ ...change(param), components: param.components?.map(visit) });
  return { ...schema, action_forms: schema.action_forms.map((form) => ({ ...form, params: form.params.map(visit) })) };
}

function meaningsOf(schema: ViewSchema): unknown[] {
  const visit = ({ components, meaning, choices }: FormParam): unknown =>
    components?.map(visit) ?? { ...meaning, evidence: undefined, choices };
  return schema.action_forms.map((form) => form.params.map(visit));
}

/** The draft is read onto forms that have lost their meanings, so all that comes back came through it. */
async function expectRoundTrip(schema: ViewSchema): Promise<void> {
  const text = JSON.stringify(draftDescriptor(schema));
  const descriptor = await loadDescriptor({ text }, () => Promise.reject(new Error('A draft includes nothing.')));
  const blank = mapParams(schema, (param) => ({
    ...param,
    choices: undefined,
    meaning: { format: 'raw', evidence: 'type' },
  }));
  expect(meaningsOf(applyDescriptor(blank, descriptor))).toEqual(meaningsOf(schema));
}

describe('draftDescriptor', () => {
  it('writes a version 2 descriptor, naming what the ABI does not', () => {
    const schema = schemaOf(parseAbi(['function pay(address token, uint256 amount, bool) payable']));
    const fields = [
      { path: 'token', format: 'addressName', params: { types: ['token'] } },
      { path: 'amount', format: 'tokenAmount', params: { tokenPath: 'token' } },
      { path: 'arg2', format: 'raw' },
      { path: '@.value', format: 'amount' },
    ];
    expect(draftDescriptor(schema)).toMatchObject({
      display: { formats: { 'pay(address token, uint256 amount, bool arg2)': { intent: 'Pay', fields } } },
    });
  });

  it("keeps a route's first amount to the first hop", async () => {
    const hops = '(address tokenIn, address tokenOut, uint256 amountIn)[] hops';
    const schema = schemaOf(parseAbi([`function swap(${hops}, uint256 minOut)`]));
    expect(JSON.stringify(draftDescriptor(schema))).toContain('"path":"hops.[0].amountIn"');
    await expectRoundTrip(schema);
  });

  it('is read back to the same meanings', async () => {
    const declarations = `address token,address tokenIn,address tokenOut,address[] tokens,address[] path,bytes path,
      address receiver,address ,uint256 ,uint256 amount,uint256 amountIn,uint256 minOut,uint256[] amounts,uint256 after,
      uint256 fromToken,uint256 deadline,uint32 duration,uint16 feeBps,uint256 ratio,uint256 tokenId,uint256 ethAmount`;
    const leaves = declarations.split(/,\s*/).map((text) => ({ type: text.split(' ')[0]!, name: text.split(' ')[1] }));
    const leaf = fc.constantFrom<AbiParameter>(...leaves, {
      type: 'uint8',
      name: 'mode',
      ...{ variants: ['On', 'Off'] },
    });
    const tuple = fc.record({
      type: fc.constantFrom('tuple', 'tuple[]', 'tuple[2][]'),
      name: fc.constantFrom('params', 'routes', ''),
      components: fc.array(leaf, { minLength: 1, maxLength: 5 }),
    });
    const fn = fc.record({
      type: fc.constant('function' as const),
      name: fc.constantFrom('swap', 'deposit', 'withdraw', 'exactOutput'),
      inputs: fc.array(fc.oneof(leaf, leaf, tuple), { maxLength: 6 }),
      outputs: fc.constant([]),
      stateMutability: fc.constantFrom('payable' as const, 'nonpayable' as const),
    });
    const asEnums = (param: FormParam): FormParam =>
      param.choices ? { ...param, meaning: { format: 'enum', evidence: 'type' } } : param;
    const property = fc.asyncProperty(fn, (item) => expectRoundTrip(mapParams(schemaOf([item]), asEnums)));
    await fc.assert(property, { seed: 7730, numRuns: 200 });
  });
});
