// A merged ERC-7730 file becomes a flat description: no groups, references or constants, and no unbounded text.
import { type AbiFunction, type AbiParameter, type Address, getAddress, type Hex, parseAbiItem } from 'viem';
import { normalizeAbi } from '../../abi/normalize.ts';
import { selectorOf, signatureOf } from '../../abi/signature.ts';
import { absolute, type DescribedField, fieldOf, textOf } from './field.ts';
import { type DescriptorFile, type FieldEntry, invalid } from './parse.ts';

export interface Descriptor {
  owner?: string;
  deployments: { chainId: number; address: Address }[];
  functions: DescribedFunction[];
}

export interface DescribedFunction {
  selector: Hex;
  /** The parameters as the descriptor names them, which may differ from the ABI in use. */
  inputs?: readonly AbiParameter[];
  intent?: string;
  fields: DescribedField[];
}

const MAX_SIGNATURE = 4_000;
const MAX_FIELDS = 10_000;

export function resolveDescriptor(file: DescriptorFile): Descriptor {
  const { context, display, metadata } = file;
  if (context?.eip712 && !context.contract) throw invalid('It describes signed messages, not calls to a contract.');
  if (!display?.formats) throw invalid('It describes no function.');
  const abi = Array.isArray(context?.contract?.abi) ? normalizeAbi(context.contract.abi) : [];
  const attached = new Map(abi.filter((item) => item.type === 'function').map((fn) => [selectorFor(fn), fn]));
  let fieldCount = 0;

  const functions = Object.entries(display.formats).flatMap(([key, { intent, fields = [] }]) => {
    const keyed = functionOf(key);
    const selector = keyed ? selectorFor(keyed) : /^0x[0-9a-f]{8}$/i.test(key) ? (key.toLowerCase() as Hex) : undefined;
    if (!selector) return [];
    // Version 1 may key a format by selector or by types alone, and leave the names to its attached ABI.
    const named = keyed?.inputs.some((input) => input.name) ? keyed : (attached.get(selector) ?? keyed);
    const entries = flatten(fields, '');
    fieldCount += entries.length;
    if (fieldCount > MAX_FIELDS) throw invalid(`It has more than ${MAX_FIELDS} fields.`);
    return {
      selector,
      inputs: named?.inputs,
      intent: textOf(typeof intent === 'object' ? Object.values(intent).join(' ') : intent, file),
      fields: entries.map(([entry, group]) => fieldOf(entry, group, file)),
    };
  });
  const deployments = (context?.contract?.deployments ?? []).map(({ chainId, address }) => ({
    chainId,
    address: getAddress(address),
  }));
  return { owner: textOf(metadata?.owner, file), deployments, functions };
}

function selectorFor(fn: AbiFunction): Hex {
  return selectorOf(signatureOf(fn));
}

/** Nothing for a key that is no function's signature: one odd entry should not cost the rest. */
export function functionOf(key: string): AbiFunction | undefined {
  if (key.length > MAX_SIGNATURE) return undefined;
  const fragment: string = `function ${key.trim().replaceAll(/\btuple ?\(/g, '(')}`;
  try {
    return parseAbiItem(fragment) as AbiFunction;
  } catch {
    return undefined;
  }
}

/** Each field that has a path, with the path of the group around it. */
function flatten(entries: readonly FieldEntry[], group: string): [FieldEntry, string][] {
  return entries.flatMap((entry): [FieldEntry, string][] => {
    if (entry.fields) return flatten(entry.fields, entry.path ? absolute(entry.path, group) : group);
    return entry.path ? [[entry, group]] : [];
  });
}
