import { type AbiEvent, type AbiFunction, type AbiParameter, type Hex, keccak256, stringToBytes } from 'viem';
import { canonicalType, signatureOf } from '../../abi/signature.ts';
import type { EventShape, Format, Output } from '../../schema/schema.ts';

import { remember } from './remember.ts';

const DATE = /timestamp|deadline|expir|maturity|periodFinish|(update|start|end)_?time|(updated|created|started)_?at/i;

/** `rewardPerTimestamp` and `expiredAmount` can be the size of a date, and are none. */
export const NOT_A_DATE = /per_?time|(amount|balance|supply|shares|value|price|rate|fee)s?$/i;

const topicFor: (signature: string) => Hex = remember((signature) => keccak256(stringToBytes(signature)));

/** Without a template, an integer stays as it is: a name alone does not tell its scale. */
export function outputOf(param: AbiParameter, name: string): Output {
  return { name: param.name ?? '', abi_type: decodableType(param), format: formatOf(param.type, name) };
}

export function eventShapeOf(event: AbiEvent): EventShape {
  const signature = signatureOf(event);
  const params = event.inputs.map((input) =>
    Object.assign(outputOf(input, input.name ?? ''), { indexed: input.indexed === true }),
  );
  return { name: event.name, signature, topic: topicFor(signature), params };
}

export function returnsOf(fn: AbiFunction): string {
  return fn.outputs.map(decodableType).join(',');
}

/** A function pointer is laid out as bytes24. */
function decodableType(param: AbiParameter): string {
  const type = canonicalType(param);
  return type.includes('function') ? type.replaceAll('function', 'bytes24') : type;
}

export function formatOf(type: string, name: string): Format {
  if (type.startsWith('address')) return 'Address';
  if (type.startsWith('bool')) return 'Flag';
  if (type.startsWith('string') || (type === 'bytes32' && /^(name|symbol|version)$/i.test(name))) return 'Text';
  return /^uint\d+$/.test(type) && DATE.test(name) && !NOT_A_DATE.test(name) ? 'Date' : 'Raw';
}
