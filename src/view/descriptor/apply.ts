// Lets a descriptor speak for a view's forms. It can change labels and meanings, and nothing that is encoded.
import { canonicalType } from '../../abi/signature.ts';
import { SanctumError } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import { ACCOUNT, type ActionForm, type FormParam, type Meaning, type ViewSchema } from '../../schema/schema.ts';
import type { DescribedField } from './field.ts';
import { locate, type Named, type Place } from './paths.ts';
import type { DescribedFunction, Descriptor } from './resolve.ts';

interface Scope {
  form: ActionForm;
  names: readonly Named[];
  chainId: number | undefined;
}

export function applyDescriptor(schema: ViewSchema, descriptor: Descriptor): ViewSchema {
  const { contract } = schema;
  if (contract && !isFor(descriptor, contract)) {
    throw new SanctumError(
      'descriptor_mismatch',
      `The descriptor does not list ${contract.address} on chain ${contract.chain_id} among its deployments.`,
    );
  }
  const functions = new Map(descriptor.functions.map((fn) => [fn.selector, fn]));
  const action_forms = schema.action_forms.map((form) => {
    const fn = functions.get(form.selector);
    return fn && hasSameTypes(fn, form) ? describeForm(form, fn, contract?.chain_id) : form;
  });
  return { ...schema, action_forms };
}

function isFor({ deployments }: Descriptor, contract: NonNullable<ViewSchema['contract']>): boolean {
  const addresses = [contract.address, ...contract.implementations];
  return deployments.some(
    ({ chainId, address }) => chainId === contract.chain_id && addresses.some((own) => sameAddress(own, address)),
  );
}

/** Types recovered from bytecode can differ from the true ones under the same selector. */
function hasSameTypes({ inputs }: DescribedFunction, form: ActionForm): boolean {
  return !inputs || form.fn_signature === `${form.fn_name}(${inputs.map(canonicalType)})`;
}

function describeForm(form: ActionForm, fn: DescribedFunction, chainId: number | undefined): ActionForm {
  const scope = { form, chainId, names: fn.inputs?.some((input) => input.name) ? fn.inputs : form.params };
  // A template has read its units from the chain and chosen its own words.
  const isTemplated = form.params.some((param) => param.meaning.evidence === 'template');
  const described = new Map<string, FormParam>();
  for (const field of fn.fields) {
    const place = locate(field.path, scope.names, form.params);
    if (!place || place.isSliced || described.has(place.positions.join())) continue;
    const param = describeParam(field, place, scope);
    if (param) described.set(place.positions.join(), isTemplated ? { ...param, label: place.param.label } : param);
  }

  function rebuild(params: readonly FormParam[], prefix: string): FormParam[] {
    return params.map((original, index) => {
      const param = described.get(`${prefix}${index}`) ?? original;
      return param.components ? { ...param, components: rebuild(param.components, `${prefix}${index},`) } : param;
    });
  }

  const params = rebuild(form.params, '');
  if (isTemplated) return { ...form, params };
  const label = fn.fields.find((field) => field.path === '@.value')?.label;
  const value = form.value && label ? { value: { ...form.value, label } } : {};
  return { ...form, ...value, label: fn.intent ?? form.label, params };
}

function describeParam(field: DescribedField, place: Place, scope: Scope): FormParam | undefined {
  const { param, entry } = place;
  const { evidence } = param.meaning;
  if (evidence === 'template') return undefined;
  const meaning = meaningOf(field, param, scope);
  // A meaning holds for every entry of a list. Only a token within the same entry can be kept to that entry.
  if (entry && !meaning?.tokenPath?.startsWith(`${entry}.`)) return undefined;
  const labelled = { ...param, label: field.label ?? param.label };
  // `raw` claims nothing, so it does not undo what the code was seen to do.
  if (!meaning || (meaning.format === 'raw' && evidence === 'probe')) return labelled;

  const { default: preset, role, choices, ...rest } = labelled;
  const keepsFormat = meaning.format === param.meaning.format;
  const result: FormParam = { ...rest, meaning };
  // "20 min" is no value for anything but a date, and an approval needs a token other than the contract.
  if (preset !== undefined && (keepsFormat || preset === ACCOUNT) && !meaning.isToken) result.default = preset;
  if (role && (role !== 'spend' || isOtherToken(meaning))) result.role = role;
  if (!field.choices || meaning.format !== 'enum') return choices ? { ...result, choices } : result;
  return { ...result, choices: field.choices, widget: param.widget === 'ListInput' ? 'ListInput' : 'RadioGroup' };
}

function isOtherToken({ token, tokenGetter, tokenPath }: Meaning): boolean {
  return (token ?? tokenGetter ?? tokenPath ?? '@.to') !== '@.to';
}

/** Nothing for a format that Sanctum lacks, or that does not fit the parameter's type. */
function meaningOf(field: DescribedField, param: FormParam, scope: Scope): Meaning | undefined {
  const evidence = 'descriptor';
  const { format, decimals, base } = field;
  if (param.abi_type.startsWith('address')) {
    const isToken = field.isToken ?? param.meaning.isToken;
    return format === 'addressName' ? { format, evidence, ...(isToken && { isToken }) } : undefined;
  }
  if (!/^u?int/.test(param.abi_type)) return undefined;
  switch (format) {
    case 'tokenAmount':
      // An amount of no stated token adds nothing to one whose token was found, which then keeps its own evidence.
      if (param.meaning.format === format && !saysToken(field)) return param.meaning;
      return { ...tokenAmountOf(field, scope), evidence };
    case 'unit':
      return { format, evidence, ...(decimals !== undefined && { decimals }), ...(base && { base }) };
    case 'enum':
      return field.choices && { format, evidence };
    case 'chainId':
    case 'raw':
      return param.meaning.format === 'enum' ? undefined : { format: 'raw', evidence };
    case 'amount':
    case 'date':
    case 'duration':
    case 'nftName':
      return { format, evidence };
    default:
      return undefined;
  }
}

function saysToken({ token, tokenPath, tokenByChain, tokenChain }: DescribedField): boolean {
  return (token ?? tokenPath ?? tokenByChain ?? tokenChain) !== undefined;
}

function tokenAmountOf(field: DescribedField, scope: Scope): Omit<Meaning, 'evidence'> {
  const { tokenChain, tokenByChain, nativeAddresses } = field;
  const format = 'tokenAmount';
  if (tokenChain !== undefined && tokenChain !== scope.chainId) return { format };
  if (field.tokenPath) {
    const tokenPath =
      field.tokenPath === '@.to' ? '@.to' : locate(field.tokenPath, scope.names, scope.form.params)?.path;
    return tokenPath ? { format, tokenPath, ...(nativeAddresses && { nativeAddresses }) } : { format };
  }
  const token = field.token ?? tokenByChain?.[String(scope.chainId)];
  if (token) return nativeAddresses?.includes(token) ? { format: 'amount' } : { format, token };
  return { format };
}
