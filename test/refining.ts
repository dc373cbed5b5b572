// A view for the tests. It is written out, so that they do not move with the templates.
import { type Address, parseAbi, zeroHash } from 'viem';
import type { Answer } from '../src/chain/query.ts';
import { ACCOUNT, type DisplayField, type FormParam, type ViewSchema } from '../src/schema/schema.ts';
import { labelOf } from '../src/view/generate/labels.ts';
import type { OpenedView } from '../src/view/open.ts';
import type { AnyForm } from '../src/view/refine/open-to-change.ts';

export const ME: Address = '0x1111111111111111111111111111111111abcdef';
const POOL: Address = '0x2222222222222222222222222222222222222222';
const GOLD: Address = '0x3333333333333333333333333333333333333333';
const SILVER: Address = '0x4444444444444444444444444444444444444444';

export function field(id: string, label: string, rest?: Partial<DisplayField>): DisplayField {
  const value = { read: id, at: [0] };
  return { id, label, value, format: 'Raw', widget: 'FlashNumbers', group: 'Pool', prominence: 'primary', ...rest };
}

export function param(name: string, rest?: Partial<FormParam>): FormParam {
  const meaning = { format: 'raw', evidence: 'type' } as const;
  return { name, label: labelOf(name), abi_type: 'uint256', widget: 'NumberInput', meaning, ...rest };
}

export function form(fn_name: string, params: FormParam[]): Omit<AnyForm, 'outputs'> {
  const fn_signature = `${fn_name}(${params.map(({ abi_type }) => abi_type)})`;
  return { fn_name, fn_signature, selector: '0x12345678', label: labelOf(fn_name), params };
}

export function sampleSchema(): ViewSchema {
  const display_fields = [
    field('price', 'Price', { group: 'Price', prominence: 'headline', widget: 'Sparkline' }),
    field('A', 'A'),
    field('fee', 'Fee', { format: 'Percent' }),
    field('reserve0', 'Reserve 0', { format: 'Token', token: GOLD }),
    field('supplied', 'Total supplied'),
    field('rho', 'Rho ?', { note: 'A guess.' }),
    field('owner', 'Owner', { format: 'Address', widget: 'Text' }),
    field('stake', 'Staked', { group: 'Yours' }),
    field('health', 'Health factor', { group: 'Yours', format: 'Health', in_review: true }),
    field('earned', 'Earned (you)', { group: 'More', prominence: 'other' }),
    field('pending', 'Pending', { group: 'More', prominence: 'other' }),
  ];
  const reads: ViewSchema['reads'] = Object.fromEntries(
    display_fields.map(({ id }) => [id, { fn: `${id}()`, returns: 'uint256' }]),
  );
  reads.earned = { fn: 'earned(address)', returns: 'uint256', args: [ACCOUNT] };
  reads.pending = { fn: 'pending()', returns: 'uint256', caller: 'optional' };
  const address = { abi_type: 'address' };
  const order = param('order', { abi_type: '(uint256)', components: [param('dink')] });
  return {
    ...{ version: 1, protocol_id: `1:${POOL}`, family: 'UNKNOWN', kind: 'dex', classified_by: 'selectors' },
    title: 'GLD/Silver',
    contract: { chain_id: 1, address: POOL, abi_source: 'sourcify', implementations: [] },
    layout: 'Stacked',
    tokens: [
      { address: GOLD, symbol: 'GLD', decimals: 0 },
      { address: SILVER, symbol: 'Silver', decimals: 6 },
    ],
    ...{ reads, display_fields, tables: [], events: [], playbook_forms: [], notes: ['It can be paused.'] },
    action_forms: [
      { ...form('join', [param('amt'), param('dx', { label: 'Amount to pay' })]), prominence: 'primary' },
      { ...form('frob', [order, param('recipient', address)]), prominence: 'other' },
      { ...form('move', [param('src', address), param('dst', address)]), prominence: 'other' },
      { ...form('claim', [param('amt')]), prominence: 'other', warnings: ['It takes tokens.'] },
      { ...form('exit', [param('amt', { meaning: { format: 'raw', evidence: 'descriptor' } })]), prominence: 'other' },
      { ...form('cage', []), label: 'Cage the pool', prominence: 'admin' },
    ],
    query_forms: [{ ...form('peek', [param('idx')]), outputs: [] }],
    ...{ generated_at: 0, generation_method: 'Template', llm_schema_override: null },
  };
}

export function answerOf(value: unknown): Answer {
  return { ok: true, values: [value], data: '0x' };
}

export function sampleView(schema: ViewSchema = sampleSchema()): OpenedView {
  const values = { A: 2_000n, owner: ME, stake: 111n, earned: 222n, pending: 333n, health: 444n };
  const answers = Object.fromEntries(Object.entries(values).map(([id, value]) => [id, answerOf(value)]));
  return {
    schema,
    contract: {
      ...{ chainId: 1, address: POOL, abi: parseAbi(['function A() view returns (uint256)']), abiSource: 'sourcify' },
      ...{ guesses: {}, codeHash: zeroHash, fingerprint: zeroHash, hops: [], pointers: [], notes: [] },
      ...{ isDelegatedAccount: false, isProvisional: false },
    },
    snapshot: { block: { number: 1n, timestamp: 1n }, account: ME, answers, receivedAt: 0 },
  };
}
