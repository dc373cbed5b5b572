import { type EVM, EVMError, type EVMOpts, type ExecResult, type Log, type Message } from '@ethereumjs/evm';
import { Address as EvmAddress } from '@ethereumjs/util';
import { type Address, bytesToBigInt, hexToBytes, numberToBytes, padBytes } from 'viem';
import { onMessageEnd } from './machine.ts';
import type { Overlay } from './overlay.ts';
import { NATIVE } from './simulation.ts';
import { TRANSFER } from './topics.ts';

const SELFDESTRUCT = 0xff;

/** On Celo the native currency is also an ERC-20, whose contract moves balances through a precompile. */
const CELO_TOKENS: Record<number, Address> = {
  42220: '0x471ece3750da237f93b8e339c536989b8978a438',
};
const CELO_TRANSFER = '0x00000000000000000000000000000000000000fd';
const CELO_TRANSFER_GAS = 9_000n;

/** Adds a Transfer log for each move of native currency. It is the frame's own log, so a revert drops it. */
export function logNativeTransfers(evm: EVM): void {
  onMessageEnd(evm, ({ caller, to, value, delegatecall }, { execResult }) => {
    if (execResult.exceptionError || !to) return;
    const logs = [...(execResult.logs ?? [])];
    if (value > 0n && !delegatecall) logs.unshift(transferLog(caller.toString(), to.toString(), value));
    const { runState, selfdestruct } = execResult;
    const heir = runState?.opCode === SELFDESTRUCT && selfdestruct?.get(to.toString());
    const estate = runState?.env.contract.balance;
    if (heir && estate) logs.push(transferLog(to.toString(), heir, estate));
    execResult.logs = logs;
  });
}

/** The chain's own precompiles. `current` gives the message that is being run. */
export function chainPrecompiles(
  chainId: number,
  state: Overlay,
  current: () => Message | undefined,
): EVMOpts['customPrecompiles'] {
  const token = CELO_TOKENS[chainId];
  if (!token) return [];

  async function transfer({ data, gasLimit }: { data: Uint8Array; gasLimit: bigint }): Promise<ExecResult> {
    const returnValue = new Uint8Array();
    const exceptionError = new EVMError(EVMError.errorMessages.INVALID_INPUT_LENGTH);
    const failure = { returnValue, executionGasUsed: gasLimit, exceptionError };
    const message = current();
    if (message?.caller.toString() !== token || message?.isStatic) return failure;
    if (data.length !== 96 || gasLimit < CELO_TRANSFER_GAS) return failure;
    const [from, to] = [new EvmAddress(data.slice(12, 32)), new EvmAddress(data.slice(44, 64))];
    const value = bytesToBigInt(data.slice(64));
    const { balance } = await state.getAccount(from);
    if (balance < value) return failure;
    await state.modifyAccountFields(from, { balance: balance - value });
    await state.modifyAccountFields(to, { balance: (await state.getAccount(to)).balance + value });
    return { returnValue, executionGasUsed: CELO_TRANSFER_GAS };
  }
  return [{ address: new EvmAddress(hexToBytes(CELO_TRANSFER)), function: transfer }];
}

function transferLog(from: Address, to: Address, value: bigint): Log {
  const topics = ([TRANSFER, from, to] as const).map((topic) => padBytes(hexToBytes(topic)));
  return [hexToBytes(NATIVE), topics, numberToBytes(value, { size: 32 })];
}
