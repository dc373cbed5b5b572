// The ProtocolViewSchema (PVS): plain JSON that holds no code. docs/schema.md describes it for users.
import type { Address, Hex } from 'viem';

export interface Token {
  address: Address;
  symbol: string;
  decimals: number;
  /** A balance of it is owed, not owned. */
  is_debt?: boolean;
}

/** Stands for the active account in a read's arguments and in a parameter's default. */
export const ACCOUNT = '@account';

export interface Read {
  /** The contract itself when left out. */
  to?: Address;
  fn: string;
  returns: string;
  /** Addresses, bytes, integers or `@account`. */
  args?: string[];
  /** The answer may depend on the caller. `required` means that it does, so there is none without an account. */
  caller?: 'optional' | 'required';
}

export type Operation =
  | 'add'
  | 'sub'
  | 'mul'
  | 'div'
  | 'min'
  | 'abs'
  | 'nonzero'
  | 'apy'
  | 'ifNegative'
  | 'choose'
  | 'first'
  | 'list'
  | 'unknown';

export type Expr =
  /** `at` steps into the read's outputs, and then into tuples and lists. */
  { read: string; at: number[] } | { int: string } | { text: string } | { op: Operation; of: Expr[] };

export type Format =
  | 'Token'
  | 'Price'
  | 'Usd'
  | 'Eth'
  | 'Percent'
  | 'Number'
  | 'Health'
  | 'Date'
  | 'Duration'
  | 'Id'
  | 'Address'
  | 'Flag'
  | 'Text'
  | 'Raw';

export interface Unit {
  format: Format;
  /** `Token`: the value is in its base units. `Price`: in its base units for one base unit of `per`. */
  token?: Address;
  per?: Address;
  /** Words that follow a number and its unit: `blocks`, `per day`. */
  suffix?: string;
}

export interface Figure extends Unit {
  value: Expr;
}

export interface DisplayField extends Figure {
  id: string;
  label: string;
  widget: 'FlashNumbers' | 'Sparkline' | 'Gauge' | 'Text' | 'BarChart';
  group: string;
  /** The one `headline` is charted large. `other` fields fold away under More. */
  prominence: 'headline' | 'primary' | 'other';
  /** Where the figure comes from, when its call alone does not say. */
  note?: string;
  /** A review shows it before and after the plan. */
  in_review?: boolean;
}

export interface DataTable {
  id: string;
  title: string;
  /** The heading over the rows' labels, when they are not assets. */
  row_heading?: string;
  columns: { id: string; label: string; widget?: 'Gauge'; note?: string }[];
  /** `preset` fills the forms that are opened from the row, by parameter name. */
  rows: { id: string; label: string; cells: Figure[]; preset?: Record<string, string> }[];
}

/** The id under which a feed's figures find the event's values. */
export const EVENT = '@event';

/** One event as a table, newest first. */
export interface Feed {
  title: string;
  event: string;
  columns: (Figure & { label: string })[];
}

export interface EventShape {
  name: string;
  signature: string;
  topic: Hex;
  params: (Output & { indexed: boolean })[];
}

export interface Output extends Unit {
  name: string;
  abi_type: string;
  /** The position of the sibling that holds the token's address, as `[0]`. */
  token_from?: string;
}

/** The words and paths are those of ERC-7730. */
export interface Meaning {
  format: 'tokenAmount' | 'amount' | 'addressName' | 'date' | 'duration' | 'unit' | 'enum' | 'nftName' | 'raw';
  tokenPath?: string;
  token?: Address;
  /** For a fixed list, the token of each entry. */
  tokens?: Address[];
  /** The contract's own getter that names the token. On a chain it is resolved to `token`. */
  tokenGetter?: string;
  /** Addresses that stand for the native currency where `tokenPath` points. */
  nativeAddresses?: Address[];
  /** For `unit`, when the scale is certain: basis points have 2 decimals and the base `%`. */
  decimals?: number;
  base?: string;
  /** The address is a token's. */
  isToken?: boolean;
  evidence: 'template' | 'descriptor' | 'probe' | 'name' | 'type';
}

export type InputWidget =
  'NumberInput' | 'AddressInput' | 'Toggle' | 'BytesInput' | 'TextInput' | 'RadioGroup' | 'NestedForm' | 'ListInput';

export interface Choice {
  label: string;
  value: string;
  /** The token that an amount whose `tokenPath` names this parameter is in. */
  token?: Address;
}

export interface FormParam {
  name: string;
  abi_type: string;
  widget: InputWidget;
  label: string;
  components?: FormParam[];
  meaning: Meaning;
  default?: string;
  choices?: Choice[];
  /** Folded under Options, since its default is nearly always right. */
  optional?: boolean;
  /**
   * - `spend`: the contract takes this amount from the account, so an approval is planned.
   * - `repay`: the same, for a debt that grows until the transaction is mined.
   * - `minimum`: left empty, it is worked out from a simulation and the slippage setting.
   * - `maximum`: a cap on what is paid. Like a minimum, no link can set it.
   * - `slippage`: a percentage, which defaults to that setting.
   */
  role?: 'spend' | 'repay' | 'minimum' | 'maximum' | 'slippage';
  /** Who pulls a `spend`, when that is not the contract itself. */
  spender?: Address;
  /** What Max fills in, by token address. */
  limit?: { label: string; by_token: Record<string, Expr> };
  /** The contract reads 2^256 − 1 as "everything", so Max sends that. */
  accepts_max?: boolean;
}

export interface FunctionForm {
  fn_name: string;
  fn_signature: string;
  selector: Hex;
  label: string;
  params: FormParam[];
  /** Set when the function was recovered from bytecode: how it got its name. */
  guess?: 'standard' | 'database' | 'unnamed';
}

export interface ActionForm extends FunctionForm {
  prominence: 'primary' | 'other' | 'admin';
  /** The native currency to send, on a payable function. */
  value?: FormParam;
  /** Where what the function does contradicts its name. */
  warnings?: string[];
  /** Failure shows in what the function returns, without a revert. */
  fails_by?: 'false' | 'error_code';
}

export interface QueryForm extends FunctionForm {
  outputs: Output[];
}

/** A form that goes through another contract, as a pool's Swap goes through its router. */
export interface PlaybookForm {
  action: string;
  label: string;
  /** Arguments that the view settles, so the form does not ask. */
  fixed: Record<string, string>;
  /** The two tokens that can be traded, the one paid by default first. */
  pair: [Address, Address];
  /** Base units of the second token for one of the first, before fees. */
  spot: Expr;
  /** The account's balance, by token address. */
  balances: Record<string, Expr>;
}

export type Family =
  | 'UniswapV2Pool'
  | 'UniswapV3Pool'
  | 'UniswapV4Pool'
  | 'AaveV3Market'
  | 'CompoundMarket'
  | 'CurvePool'
  | 'ERC4626Vault'
  | 'DEX_GENERIC'
  | 'LENDING_GENERIC'
  | 'UNKNOWN';

export type Kind =
  'dex' | 'lending' | 'vault' | 'staking' | 'bridge' | 'token' | 'nft' | 'oracle' | 'governance' | 'other';

export interface ViewSchema {
  version: 1;
  protocol_id: string;
  family: Family;
  kind: Kind;
  /** The evidence for `family`. Only `factory` proves who deployed the contract. */
  classified_by: 'bytecode' | 'factory' | 'selectors';
  title: string;
  contract?: { chain_id: number; address: Address; abi_source: string; implementations: Address[] };
  layout: 'TwoColumn' | 'Grid' | 'Stacked';
  /** An amount of a token that is not listed here is shown in base units. */
  tokens: Token[];
  reads: Record<string, Read>;
  display_fields: DisplayField[];
  tables: DataTable[];
  feed?: Feed;
  events: EventShape[];
  action_forms: ActionForm[];
  playbook_forms: PlaybookForm[];
  query_forms: QueryForm[];
  /** Cautions that belong beside the figures. */
  notes: string[];
  generated_at: number;
  generation_method: 'Template' | 'LlmRefined';
  /** The model's delta, already applied to the fields above. */
  llm_schema_override: Record<string, unknown> | null;
}
