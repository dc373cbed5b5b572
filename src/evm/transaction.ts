import { type EVM, EVMError, type EVMRunCallOpts } from '@ethereumjs/evm';
import { createAddressFromString } from '@ethereumjs/util';
import { bytesToHex, hexToBytes } from 'viem';
import type { Overlay } from './overlay.ts';
import type { SimulatedCall, SimulatedResult } from './simulation.ts';

export type BlockContext = NonNullable<EVMRunCallOpts['block']>;

const BASE_GAS = 21_000n;
/** Calldata is priced in tokens: one for a zero byte, four for any other. EIP-7623 adds a floor for data-heavy calls. */
const GAS_PER_TOKEN = 4n;
const FLOOR_GAS_PER_TOKEN = 10n;
/** EIP-3529: at most a fifth of the gas is refunded. */
const REFUND_DIVISOR = 5n;

/** Runs a call as a transaction that pays no fee, and leaves its effects in `state`. */
export async function runTransaction(
  evm: EVM,
  state: Overlay,
  call: SimulatedCall,
  block: BlockContext,
  gasLimit: bigint,
): Promise<SimulatedResult> {
  const [caller, to] = [createAddressFromString(call.from), createAddressFromString(call.to)];
  const { value = 0n } = call;
  const data = hexToBytes(call.data);
  const tokens = BigInt(data.reduce((sum, byte) => sum + (byte ? 4 : 1), 0));
  const intrinsic = BASE_GAS + tokens * GAS_PER_TOKEN;
  if (value > (await state.getAccount(caller)).balance) return refused('The value is more than the sender holds.');
  if (intrinsic > gasLimit) return refused('The calldata alone costs more gas than a transaction may use.');

  evm.journal.cleanJournal();
  evm.transientStorage.clear();
  state.originalStorageCache.clear();
  for (const address of [caller, to, block.header.coinbase]) evm.journal.addAlwaysWarmAddress(address.toString());
  for (const precompile of evm.precompiles.keys()) evm.journal.addAlwaysWarmAddress(precompile);

  const { execResult } = await evm.runCall({ caller, to, value, data, block, gasLimit: gasLimit - intrinsic });
  const { exceptionError, executionGasUsed, gasRefund = 0n, logs = [], selfdestruct, createdAddresses } = execResult;
  for (const address of selfdestruct?.keys() ?? []) {
    if (createdAddresses?.has(address)) await state.deleteAccount(createAddressFromString(address));
  }
  const spent = intrinsic + executionGasUsed;
  const charged = spent - (gasRefund < spent / REFUND_DIVISOR ? gasRefund : spent / REFUND_DIVISOR);
  const floor = BASE_GAS + tokens * FLOOR_GAS_PER_TOKEN;
  const halt = exceptionError?.error === EVMError.errorMessages.REVERT ? undefined : exceptionError?.error;
  return {
    ok: !exceptionError,
    data: halt ? '0x' : bytesToHex(execResult.returnValue),
    gasUsed: charged > floor ? charged : floor,
    logs: logs.map(([address, topics, payload]) => ({
      address: bytesToHex(address),
      topics: topics.map((topic) => bytesToHex(topic)),
      data: bytesToHex(payload),
    })),
    ...(halt && { halt }),
  };
}

function refused(halt: string): SimulatedResult {
  return { ok: false, data: '0x', gasUsed: 0n, logs: [], halt };
}
