/// <reference path="./evmole.d.ts" />
import { contractInfo } from 'evmole';
import { type AbiFunction, type AbiParameter, type Hex, parseAbiParameters } from 'viem';
import { scan } from '../bytecode.ts';

/** A function as the code shows it. The selector is certain, and the rest a guess. */
export interface Found {
  selector: Hex;
  inputs: readonly AbiParameter[];
  mutability?: AbiFunction['stateMutability'];
}

export function analyse(code: Hex): Found[] {
  try {
    const { functions = [] } = contractInfo(code, { selectors: true, arguments: true, stateMutability: true });
    return functions.map(({ selector, arguments: types, stateMutability }) => ({
      selector: `0x${selector}`,
      inputs: inputsOf(types),
      // Whether a read touches state makes no difference to a caller, and is often misjudged.
      mutability: stateMutability === 'pure' ? 'view' : (stateMutability as Found['mutability']),
    }));
  } catch {
    // Code that the analyser cannot take still has a dispatcher to read.
    return scan(code).selectors.map((selector) => ({ selector, inputs: [] }));
  }
}

function inputsOf(types: string | undefined): readonly AbiParameter[] {
  try {
    return types ? parseAbiParameters(types) : [];
  } catch {
    return [];
  }
}
