import type { AbiFunction, AbiParameter, Hex } from 'viem';
import { canonicalType, isRead, membersOf } from '../../abi/signature.ts';
import { inferOutputs } from '../infer-outputs.ts';
import type { Found } from './analyse.ts';
import { fits } from './fits.ts';
import type { Candidate } from './standards.ts';

/** The best reading among the standards. `data` is what the function returned, if it was called and did not fail. */
export function fromStandard(found: Found, [best, ...others]: [Candidate, ...Candidate[]], data?: Hex): AbiFunction {
  // Once the code is known to follow a standard, one that it does not follow has no say.
  const readings = [best, ...others.filter((other) => other.isFollowed === best.isFollowed)].map(({ fn }) =>
    best.isFollowed ? fn : { ...fn, inputs: fn.inputs.map(unnamed), outputs: fn.outputs.map(unnamed).map(widened) },
  ) as [AbiFunction, ...AbiFunction[]];
  const confirmed = data && readings.find((fn) => isRead(fn) && fits(fn.outputs, data));
  if (confirmed) return confirmed;
  const [fn] = readings;
  if (!best.isFollowed) return fromCode(found, fn, data);
  if (isRead(fn)) return data ? fromCode({ ...found, mutability: 'view' }, fn, data) : fn;
  // Forks differ in what takes the native currency, and the code shows whether it is refused.
  const stateMutability =
    found.mutability === 'payable' || found.mutability === 'nonpayable' ? found.mutability : fn.stateMutability;
  return { ...fn, stateMutability };
}

/** Of signatures that share a selector, the one whose types are nearest to what the code reads. Ties keep their order. */
export function nearestSignature(found: Found, signatures: readonly AbiFunction[]): AbiFunction | undefined {
  const seen = found.inputs.map(canonicalType);
  function agreement({ inputs }: AbiFunction): number {
    const types = inputs.map(canonicalType);
    if (types.length !== seen.length) return 0;
    // The analyser often takes one kind of word for another, so the same layout already counts for much.
    const layout = (list: string[]): string => list.join().replace(/address|bool|u?int\d+|bytes\d+/g, 'word');
    return types.join() === seen.join() ? 3 : layout(types) === layout(seen) ? 2 : 1;
  }
  return signatures.toSorted((a, b) => agreement(b) - agreement(a))[0];
}

/** A function of which at most the signature is known. The rest comes from its code and from what it returned. */
export function fromCode(
  found: Found,
  named: Pick<AbiFunction, 'name' | 'inputs'> | undefined,
  data?: Hex,
): AbiFunction {
  const { name, inputs } = named ?? { name: found.selector, inputs: found.inputs };
  const isGetter = found.mutability === 'view' && inputs.length === 0;
  // What answers with nothing is of no use as a read, and is more likely a write that was misjudged.
  const stateMutability = isGetter && data === '0x' ? 'nonpayable' : (found.mutability ?? 'nonpayable');
  return { type: 'function', name, inputs, outputs: isGetter && data ? inferOutputs(data) : [], stateMutability };
}

/** A name such as `amount` says what a value means, which a selector alone does not. */
function unnamed(param: AbiParameter): AbiParameter {
  const members = membersOf(param);
  return { name: '', type: param.type, ...(members && { components: members.map(unnamed) }) };
}

/** A value that fits a narrow type today may outgrow it. */
function widened(param: AbiParameter): AbiParameter {
  return { ...param, type: param.type.replace(/^(u?int)\d+/, (_, kind) => `${kind}256`) };
}
