import type { AbiEvent, AbiParameter } from 'viem';
import { canonicalType, signatureOf, topicOf } from '../../abi/signature.ts';
import type { EventShape, Format, Output } from '../../schema/schema.ts';

const DATE = /timestamp|deadline|expir|maturity|periodFinish|(update|start|end)_?time|(updated|created|started)_?at/i;

/** Without a template, an integer stays as it is: a name alone does not tell its scale. */
export function outputOf(param: AbiParameter, name: string): Output {
  return { name: param.name ?? '', abi_type: decodableType(param), format: formatOf(param.type, name) };
}

export function eventShapeOf(event: AbiEvent): EventShape {
  const params = event.inputs.map((input) => ({
    ...outputOf(input, input.name ?? ''),
    indexed: input.indexed === true,
  }));
  return { name: event.name, signature: signatureOf(event), topic: topicOf(event), params };
}

/** A function pointer is laid out as bytes24. */
export function decodableType(param: AbiParameter): string {
  return canonicalType(param).replace(/\bfunction\b/g, 'bytes24');
}

function formatOf(type: string, name: string): Format {
  if (type.startsWith('address')) return 'Address';
  if (type.startsWith('bool')) return 'Flag';
  if (type.startsWith('string') || (type === 'bytes32' && /^(name|symbol|version)$/i.test(name))) return 'Text';
  return /^uint\d+$/.test(type) && DATE.test(name) ? 'Date' : 'Raw';
}
