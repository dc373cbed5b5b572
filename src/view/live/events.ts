import { type Address, decodeAbiParameters, type Hex } from 'viem';
import { typesOf } from '../../abi/signature.ts';
import type { Log } from '../../chain/logs.ts';
import type { EventShape, Output, Unit, ViewSchema } from '../../schema/schema.ts';

export interface DecodedLog extends Log {
  /** Missing when the ABI has no event that fits. */
  event?: EventShape;
  values: unknown[];
}

/** An indexed parameter of any other type is stored only as its hash. */
const FITS_A_TOPIC = /^(address|bool|u?int\d+|bytes\d+)$/;

export function decodeLog(schema: ViewSchema, log: Log): DecodedLog {
  // ERC-20 and ERC-721 share a Transfer topic, and differ in how many parameters are indexed.
  const event = schema.events.find(
    ({ topic, params }) =>
      topic === log.topics[0] && params.filter((param) => param.indexed).length === log.topics.length - 1,
  );
  if (!event) return { ...log, values: [] };
  try {
    const types = event.params.filter((param) => !param.indexed).map((param) => param.abi_type);
    const data = types.length > 0 ? [...decodeAbiParameters(typesOf(types.join(',')), log.data)] : [];
    const topics = log.topics.slice(1);
    const values = event.params.map((param) =>
      param.indexed ? fromTopic(param.abi_type, topics.shift() ?? '0x') : data.shift(),
    );
    return { ...log, event, values };
  } catch {
    return { ...log, values: [] };
  }
}

/** The unit of one value among several, where a sibling may name its token. */
export function unitAmong(output: Output, values: readonly unknown[]): Unit {
  return output.token_from ? { ...output, token: values[Number(output.token_from.slice(1, -1))] as Address } : output;
}

function fromTopic(type: string, topic: Hex): unknown {
  return FITS_A_TOPIC.test(type) ? decodeAbiParameters([{ type }], topic)[0] : topic;
}
