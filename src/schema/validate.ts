import * as z from 'zod/mini';
import type { Expr, FormParam, ViewSchema } from './schema.ts';

const hex = z.templateLiteral(['0x', z.string()]).check(z.regex(/^0x[0-9a-f]*$/i));
const address = hex.check(z.length(42));
const maybe = z.optional;
const text = z.string();
const texts = z.array(text);

const expr: z.ZodMiniType<Expr> = z.lazy(() =>
  z.union([
    z.object({ read: text, at: z.array(z.int()) }),
    z.object({ int: text.check(z.regex(/^-?\d+$/)) }),
    z.object({ text }),
    z.object({
      op: z.enum([
        'add',
        'sub',
        'mul',
        'div',
        'min',
        'abs',
        'nonzero',
        'apy',
        'ifNegative',
        'choose',
        'first',
        'list',
        'unknown',
      ]),
      of: z.array(expr).check(z.minLength(1)),
    }),
  ]),
);

const unit = {
  format: z.enum([
    'Token',
    'Price',
    'Usd',
    'Eth',
    'Percent',
    'Number',
    'Health',
    'Date',
    'Duration',
    'Id',
    'Address',
    'Flag',
    'Text',
    'Raw',
  ]),
  token: maybe(address),
  per: maybe(address),
  suffix: maybe(text),
};
const figure = { ...unit, value: expr };
const output = { ...unit, name: text, abi_type: text, token_from: maybe(text) };

const param: z.ZodMiniType<FormParam> = z.lazy(() =>
  z.object({
    name: text,
    abi_type: text,
    widget: z.enum([
      'NumberInput',
      'AddressInput',
      'Toggle',
      'BytesInput',
      'TextInput',
      'RadioGroup',
      'NestedForm',
      'ListInput',
    ]),
    label: text,
    components: maybe(z.array(param)),
    meaning: z.object({
      format: z.enum(['tokenAmount', 'amount', 'addressName', 'date', 'duration', 'unit', 'enum', 'nftName', 'raw']),
      tokenPath: maybe(text),
      token: maybe(address),
      tokens: maybe(z.array(address)),
      tokenGetter: maybe(text),
      nativeAddresses: maybe(z.array(address)),
      decimals: maybe(z.int()),
      base: maybe(text),
      isToken: maybe(z.boolean()),
      evidence: z.enum(['template', 'descriptor', 'probe', 'name', 'type']),
    }),
    default: maybe(text),
    choices: maybe(z.array(z.object({ label: text, value: text, token: maybe(address) }))),
    optional: maybe(z.boolean()),
    role: maybe(z.enum(['spend', 'repay', 'minimum', 'maximum', 'slippage'])),
    spender: maybe(address),
    limit: maybe(z.object({ label: text, by_token: z.record(text, expr) })),
    accepts_max: maybe(z.boolean()),
  }),
);

const functionForm = {
  fn_name: text,
  fn_signature: text,
  selector: hex,
  label: text,
  params: z.array(param),
  guess: maybe(z.enum(['standard', 'database', 'unnamed'])),
};

/** Checks a schema that comes from storage. The annotation makes the compiler keep it in step with the type. */
export const schemaShape: z.ZodMiniType<ViewSchema> = z.object({
  version: z.literal(1),
  protocol_id: text,
  family: z.enum([
    'UniswapV2Pool',
    'UniswapV3Pool',
    'UniswapV4Pool',
    'AaveV3Market',
    'CompoundMarket',
    'CurvePool',
    'ERC4626Vault',
    'DEX_GENERIC',
    'LENDING_GENERIC',
    'UNKNOWN',
  ]),
  kind: z.enum(['dex', 'lending', 'vault', 'staking', 'bridge', 'token', 'nft', 'oracle', 'governance', 'other']),
  classified_by: z.enum(['bytecode', 'factory', 'selectors']),
  title: text,
  contract: maybe(z.object({ chain_id: z.int(), address, abi_source: text, implementations: z.array(address) })),
  layout: z.enum(['TwoColumn', 'Grid', 'Stacked']),
  tokens: z.array(
    z.object({ address, symbol: text, decimals: z.int().check(z.gte(0), z.lte(77)), is_debt: maybe(z.boolean()) }),
  ),
  reads: z.record(
    text,
    z.object({
      to: maybe(address),
      fn: text,
      returns: text,
      args: maybe(texts),
      caller: maybe(z.enum(['optional', 'required'])),
    }),
  ),
  display_fields: z.array(
    z.object({
      ...figure,
      id: text,
      label: text,
      widget: z.enum(['FlashNumbers', 'Sparkline', 'Gauge', 'Text', 'BarChart']),
      group: text,
      prominence: z.enum(['headline', 'primary', 'other']),
      note: maybe(text),
      in_review: maybe(z.boolean()),
    }),
  ),
  tables: z.array(
    z.object({
      id: text,
      title: text,
      row_heading: maybe(text),
      columns: z.array(z.object({ id: text, label: text, widget: maybe(z.literal('Gauge')), note: maybe(text) })),
      rows: z.array(
        z.object({ id: text, label: text, cells: z.array(z.object(figure)), preset: maybe(z.record(text, text)) }),
      ),
    }),
  ),
  feed: maybe(z.object({ title: text, event: text, columns: z.array(z.object({ ...figure, label: text })) })),
  events: z.array(
    z.object({
      name: text,
      signature: text,
      topic: hex,
      params: z.array(z.object({ ...output, indexed: z.boolean() })),
    }),
  ),
  action_forms: z.array(
    z.object({
      ...functionForm,
      prominence: z.enum(['primary', 'other', 'admin']),
      value: maybe(param),
      warnings: maybe(texts),
      fails_by: maybe(z.enum(['false', 'error_code'])),
    }),
  ),
  playbook_forms: z.array(
    z.object({
      action: text,
      label: text,
      fixed: z.record(text, text),
      pair: z.tuple([address, address]),
      spot: expr,
      balances: z.record(text, expr),
    }),
  ),
  query_forms: z.array(z.object({ ...functionForm, outputs: z.array(z.object(output)) })),
  notes: texts,
  generated_at: z.int(),
  generation_method: z.enum(['Template', 'LlmRefined']),
  llm_schema_override: z.nullable(z.record(text, z.unknown())),
});
