import type { AbiFunction, AbiParameter } from 'viem';
import { listOf, membersOf, selectorOf } from '../../abi/signature.ts';
import type { Contract } from '../../contract/contract.ts';
import type { ActionForm, FormParam, FunctionForm, InputWidget, Meaning, QueryForm } from '../../schema/schema.ts';
import { labelOf } from './labels.ts';
import { outputOf } from './outputs.ts';
import { remember } from './remember.ts';

const ADMIN =
  /owner|admin|emergency|pause|upgrade|initiali[sz]e|^(grant|revoke|renounce)Role|rescue|blacklist|minter|kill|^(_set|ramp|stop_ramp|commit|apply|configure)/i;

const selectorFor = remember(selectorOf);

type Guesses = Contract['guesses'];

export function actionFormOf(fn: AbiFunction, signature: string, guesses: Guesses): ActionForm {
  const form = formOf(fn, signature, guesses) as ActionForm;
  form.prominence = ADMIN.test(fn.name) ? 'admin' : 'other';
  if (fn.stateMutability === 'payable') {
    const meaning = { format: 'amount', evidence: 'type' } as const;
    form.value = {
      name: '@value',
      abi_type: 'uint256',
      widget: 'NumberInput',
      label: 'Send along',
      meaning,
      default: '0',
    };
  }
  if (/^(transfer|transferFrom|approve)$/.test(fn.name) && fn.outputs[0]?.type === 'bool') form.fails_by = 'false';
  return form;
}

export function queryFormOf(fn: AbiFunction, signature: string, guesses: Guesses): QueryForm {
  const outputs = fn.outputs.map((output) => outputOf(output, output.name || fn.name));
  return Object.assign(formOf(fn, signature, guesses), { outputs });
}

function formOf(fn: AbiFunction, signature: string, guesses: Guesses): FunctionForm {
  const selector = selectorFor(signature);
  return {
    fn_name: fn.name,
    fn_signature: signature,
    selector,
    label: labelOf(fn.name),
    params: fn.inputs.map(paramOf),
    guess: guesses[selector],
  };
}

function paramOf(input: AbiParameter, position: number): FormParam {
  const name = input.name ?? '';
  const { variants } = input as { variants?: string[] };
  return {
    name,
    abi_type: input.type,
    widget: variants && !listOf(input.type) ? 'RadioGroup' : widgetOf(input.type),
    label: name ? labelOf(name) : `Argument ${position + 1}`,
    components: membersOf(input)?.map(paramOf),
    meaning: meaningOf(input),
    choices: variants?.map((label, index) => ({ label, value: String(index) })),
  };
}

export function widgetOf(type: string): InputWidget {
  if (listOf(type)) return 'ListInput';
  if (type === 'tuple') return 'NestedForm';
  if (type === 'address') return 'AddressInput';
  if (type === 'bool') return 'Toggle';
  if (/^u?int/.test(type)) return 'NumberInput';
  return /^(bytes|function)/.test(type) ? 'BytesInput' : 'TextInput';
}

function meaningOf(input: AbiParameter): Meaning {
  if (input.type.startsWith('address')) return { format: 'addressName', evidence: 'type' };
  return { format: input.internalType?.startsWith('enum ') ? 'enum' : 'raw', evidence: 'type' };
}
