import { type AbiEvent, type AbiFunction, type AbiParameter, type Hex, keccak256, stringToBytes } from 'viem';

type Named = { name: string; inputs: readonly AbiParameter[] };

export function membersOf(param: AbiParameter): readonly AbiParameter[] | undefined {
  return 'components' in param ? param.components : undefined;
}

/** The type as a signature spells it: `tuple[]` becomes `(address,uint96)[]`. */
export function canonicalType(param: AbiParameter): string {
  const members = membersOf(param);
  return members ? `(${members.map(canonicalType)})${param.type.slice('tuple'.length)}` : param.type;
}

export function signatureOf(item: Named): string {
  return `${item.name}(${item.inputs.map(canonicalType)})`;
}

/** A function recovered from bytecode without a name is named by its selector. */
export function selectorOf(signature: string): Hex {
  return (/^0x[0-9a-f]{8}\(/.test(signature) ? signature : keccak256(stringToBytes(signature))).slice(0, 10) as Hex;
}

export function topicOf(event: AbiEvent): Hex {
  return keccak256(stringToBytes(signatureOf(event)));
}

export function isRead(fn: AbiFunction): boolean {
  return fn.stateMutability === 'view' || fn.stateMutability === 'pure';
}

/** Splits `uint8[2][3]` into its element `uint8[2]` and length 3. A dynamic list has no length. */
export function listOf(type: string): { element: string; length?: number } | undefined {
  const [, element, length] = /^(.*)\[(\d*)\]$/.exec(type) ?? [];
  return element === undefined ? undefined : { element, length: length ? Number(length) : undefined };
}

/** The inverse of `canonicalType`, for a list such as `address,(uint96,bool)[]`. */
export function typesOf(list: string): AbiParameter[] {
  const open: AbiParameter[][] = [[]];
  for (const [token] of list.matchAll(/\(|\)[\d[\]]*|[^(),]+/g)) {
    const components = token[0] === ')' ? open.pop() : undefined;
    if (token === '(') open.push([]);
    else open.at(-1)?.push(components ? { type: `tuple${token.slice(1)}`, components } : { type: token });
  }
  return open[0] ?? [];
}

export function inputsOf(signature: string): AbiParameter[] {
  return typesOf(signature.slice(signature.indexOf('(') + 1, -1));
}
