// Findings become units, approvals and warnings. Nothing here loads the EVM.
import type { Address } from 'viem';
import { listOf } from '../../abi/signature.ts';
import { sameAddress } from '../../chain/calls.ts';
import { listedToken } from '../../chain/tokens.ts';
import type { ActionForm, Choice, FormParam, Meaning, ViewSchema } from '../../schema/schema.ts';
import { keyOf, positionOf } from '../../schema/token-path.ts';
import { type AmountFinding, type Findings, type FunctionFinding, type TokenSource, typesIn } from './findings.ts';
import { intentOf } from './intent.ts';
import { nameOfToken, warningsOf } from './warnings.ts';

const NATIVE_DECIMALS = 18;

export function applyFindings(schema: ViewSchema, { functions }: Findings): ViewSchema {
  const action_forms = schema.action_forms.map((form) => {
    const found = functions.find(
      ({ selector, types }) => selector === form.selector && types === typesIn(form.fn_signature),
    );
    return found ? taught(schema, form, found) : form;
  });
  return { ...schema, action_forms };
}

function taught(schema: ViewSchema, original: ActionForm, { amounts, acts }: FunctionFinding): ActionForm {
  const form = { ...original, params: original.params.map(copyOf) };
  const lies = warningsOf(schema, original, acts);
  const warnings = [...(form.warnings ?? []), ...lies];
  for (const amount of amounts) {
    const param = paramAt(form.params, amount.path);
    if (!param) continue;
    const isAuthored = param.meaning.evidence === 'template' || param.meaning.evidence === 'descriptor';
    const { format, token, tokenPath } = param.meaning;
    const saysUnit = format === 'tokenAmount' ? (token ?? tokenPath) !== undefined : format !== 'raw';
    if (isAuthored && saysUnit && contradicts(schema, form, param.meaning, amount)) {
      const { source } = amount;
      const unit = source.kind === 'fixed' ? nameOfToken(schema, source.token) : 'a token that the other fields select';
      warnings.push(`In a test run, “${param.label}” was counted in ${unit}, not in the unit shown.`);
    } else if (isInList(form.params, amount.path)) {
      // One entry says nothing of the others, so it can only take a wrong meaning away.
      if (contradicts(schema, form, param.meaning, amount)) forget(param);
    } else {
      const isKept = (isAuthored && saysUnit) || isAlternative(schema, param.meaning, amount);
      if (!isKept) setUnit(schema, form, param, amount.source);
      // An approval is never planned for a function that hides that it takes tokens.
      const isHidden = lies.length > 0 && intentOf(form) !== 'deposit';
      if (!isAlternative(schema, param.meaning, amount)) setRole(param, amount, { isAuthored, isHidden });
    }
  }
  for (const [index, param] of form.params.entries()) {
    setEntryUnits(
      param,
      amounts.filter(({ path }) => path.length === 2 && path[0] === index),
      lies.length > 0,
    );
  }
  return warnings.length > 0 ? { ...form, warnings: [...new Set(warnings)] } : form;
}

/** Curve's `add_liquidity` takes one amount for each of its coins. Every entry must have been seen. */
function setEntryUnits(param: FormParam, entries: readonly AmountFinding[], hasLies: boolean): void {
  const { length = 0 } = listOf(param.abi_type) ?? {};
  const found = entries.toSorted((a, b) => (a.path[1] ?? 0) - (b.path[1] ?? 0));
  const tokens = found.flatMap(({ source, path }, index) =>
    source.kind === 'fixed' && path[1] === index ? source.token : [],
  );
  if (length === 0 || tokens.length !== length || param.meaning.token || param.meaning.tokenPath) return;
  param.meaning = { format: 'tokenAmount', tokens, evidence: 'probe' };
  if (!hasLies && found.every(({ flow, spender }) => flow === 'pulled' && !spender)) param.role = 'spend';
}

function copyOf(param: FormParam): FormParam {
  return { ...param, ...(param.components && { components: param.components.map(copyOf) }) };
}

/** The parameters along a path, each with its position among its siblings. A list's entry is the list itself. */
function* stepsOf(
  params: readonly FormParam[],
  path: readonly number[],
): Generator<{ param: FormParam; key: string; isEntry: boolean }> {
  let param: FormParam | undefined;
  let type = 'tuple';
  for (const index of path) {
    const list = listOf(type);
    const members: readonly FormParam[] = param ? (param.components ?? []) : params;
    if (!list) param = members[index];
    if (!param) return;
    type = list ? list.element : param.abi_type;
    yield { param, key: list ? `[${index}]` : keyOf(members, index), isEntry: list !== undefined };
  }
}

function paramAt(params: readonly FormParam[], path: readonly number[]): FormParam | undefined {
  return [...stepsOf(params, path)][path.length - 1]?.param;
}

function isInList(params: readonly FormParam[], path: readonly number[]): boolean {
  return [...stepsOf(params, path)].some((step) => step.isEntry);
}

function tokenPathOf(params: readonly FormParam[], path: readonly number[]): string {
  return [...stepsOf(params, path)].map((step) => step.key).join('.');
}

function fixedTokenOf({ contract }: ViewSchema, { token, tokenPath }: Meaning): Address | undefined {
  return token ?? (tokenPath === '@.to' ? contract?.address : undefined);
}

/** The run cannot tell the token that the schema names from the one that it prefers. */
function isAlternative(schema: ViewSchema, meaning: Meaning, { also }: AmountFinding): boolean {
  return also.some((token) => sameAddress(token, fixedTokenOf(schema, meaning)));
}

function contradicts(schema: ViewSchema, form: ActionForm, meaning: Meaning, amount: AmountFinding): boolean {
  const { source } = amount;
  if (meaning.format === 'amount') {
    // The native currency often moves as a wrapper or a receipt, on the same scale.
    const token = source.kind === 'fixed' ? listedToken(schema.contract?.chain_id ?? 0, source.token) : undefined;
    return token !== undefined && token.decimals !== NATIVE_DECIMALS;
  }
  if (meaning.format !== 'tokenAmount') return meaning.format !== 'raw';
  if (isAlternative(schema, meaning, amount)) return false;
  const stated = fixedTokenOf(schema, meaning);
  if (stated) return source.kind !== 'fixed' || !sameAddress(stated, source.token);
  if (!meaning.tokenPath || source.kind === 'varies') return false;
  if (source.kind === 'fixed') return !isInList(form.params, amount.path);
  const [first = ''] = meaning.tokenPath.replace(/^#\./, '').split('.');
  return positionOf(form.params, first) !== source.path[0];
}

function forget(param: FormParam): void {
  param.meaning = { format: 'tokenAmount', evidence: 'probe' };
  delete param.limit;
  if (param.role === 'spend') delete param.role;
}

function setUnit(schema: ViewSchema, form: ActionForm, param: FormParam, source: TokenSource): void {
  const before = param.meaning;
  const meaning: Meaning = { format: 'tokenAmount', evidence: 'probe' };
  // A default such as "20 min" was meant for another unit.
  if (before.format !== 'tokenAmount') delete param.default;
  if (source.kind === 'fixed') {
    const isOwn = sameAddress(source.token, schema.contract?.address);
    param.meaning = isOwn ? { ...meaning, tokenPath: '@.to' } : { ...meaning, token: source.token };
    return;
  }
  const selector = source.kind === 'varies' ? undefined : paramAt(form.params, source.path);
  if (source.kind === 'address' && selector) {
    const { nativeAddresses } = before;
    const tokenPath = tokenPathOf(form.params, source.path);
    param.meaning = { ...meaning, tokenPath, ...(nativeAddresses && { nativeAddresses }) };
    if (selector.meaning.evidence === 'name' || selector.meaning.evidence === 'type') {
      selector.meaning = { format: 'addressName', isToken: true, evidence: 'probe' };
      delete selector.default;
    }
  } else if (source.kind === 'index' && selector && source.path.length === 1 && addChoices(schema, selector, source)) {
    param.meaning = { ...meaning, tokenPath: tokenPathOf(form.params, source.path) };
  } else if (!before.tokenPath || before.tokenPath === '@.to') forget(param);
}

/** False when a choice already stands for another token, as when one flag selects both sides of a swap. */
function addChoices(schema: ViewSchema, selector: FormParam, source: Extract<TokenSource, { kind: 'index' }>): boolean {
  const tokenOf = (value: string): Address | undefined => source.choices.find((found) => found.value === value)?.token;
  const choices: Choice[] =
    selector.choices ?? source.choices.map(({ value, token }) => ({ value, label: nameOfToken(schema, token) }));
  if (choices.some(({ value, token }) => token && tokenOf(value) && !sameAddress(token, tokenOf(value)))) return false;
  selector.choices = choices.map((choice) => ({ ...choice, token: choice.token ?? tokenOf(choice.value) }));
  if (selector.meaning.format === 'tokenAmount') selector.meaning = { format: 'raw', evidence: 'probe' };
  return true;
}

function setRole(
  param: FormParam,
  { flow, spender }: AmountFinding,
  { isAuthored, isHidden }: { isAuthored: boolean; isHidden: boolean },
): void {
  const { token, tokenPath } = param.meaning;
  if (flow === 'pulled' && !isHidden && (token ?? tokenPath)) {
    // A maximum keeps its role, which stops a link from setting it.
    if (param.role !== 'repay' && param.role !== 'maximum') param.role = 'spend';
    if (spender) param.spender = spender;
  } else if (flow === 'given' && param.role === 'spend' && !isAuthored) delete param.role;
}
