import type { Hex } from 'viem';

export const OP = { KECCAK256: 0x20, SLOAD: 0x54, CALL: 0xf1, DELEGATECALL: 0xf4, STATICCALL: 0xfa } as const;

const JUMPDEST = 0x5b;
const PUSH0 = 0x5f;
const PUSH32 = 0x7f;
/** STOP, JUMP, RETURN, REVERT, INVALID and SELFDESTRUCT. */
const ENDINGS = [0x00, 0x56, 0xf3, 0xfd, 0xfe, 0xff];
/** How a dispatcher compares the selector it has just pushed: EQ, SUB or XOR, at once or after a DUP2. */
const COMPARISON = /^(81)?(14|03|18)/;

export interface Scan {
  opcodes: Set<number>;
  /** Pushed values, in lower-case hex without `0x`. */
  constants: Set<string>;
  /** A quick reading of the dispatcher. It can miss selectors and include other numbers. */
  selectors: Hex[];
}

/** One pass over the instructions that could run. Pushed data and what follows the code, such as metadata, are skipped. */
export function scan(code: Hex): Scan {
  const opcodes = new Set<number>();
  const constants = new Set<string>();
  const selectors = new Set<Hex>();
  let isLive = true;
  for (let at = 2; at < code.length; ) {
    const opcode = Number.parseInt(code.slice(at, at + 2), 16);
    const size = opcode > PUSH0 && opcode <= PUSH32 ? opcode - PUSH0 : 0;
    const pushed = code.slice(at + 2, at + 2 + size * 2);
    at += 2 + size * 2;
    isLive ||= opcode === JUMPDEST;
    if (!isLive) continue;
    opcodes.add(opcode);
    if (size) constants.add(pushed);
    if ((size === 3 || size === 4) && COMPARISON.test(code.slice(at, at + 4))) {
      selectors.add(`0x${pushed.padStart(8, '0')}`);
    }
    isLive = !ENDINGS.includes(opcode);
  }
  return { opcodes, constants, selectors: [...selectors] };
}
