import { createAddressFromString } from '@ethereumjs/util';
import { type Address, bytesToHex, type Hex, hexToBytes } from 'viem';
import { createMachine, onMessageEnd } from './machine.ts';
import { type BaseState, Overlay } from './overlay.ts';

/** What some code did with a call, up to the moment that it passed the call on. */
export interface Sighting {
  /** The code that was given the same calldata, from the same caller, by DELEGATECALL. */
  target?: Address;
  /** The contract's own storage that was read. */
  slots: Map<Hex, Hex>;
  /** The calls that the contract made, and that returned something. */
  calls: { to: Address; data: Hex; result: Hex }[];
}

export type Watcher = (data: Hex, state: BaseState) => Promise<Sighting>;

export interface Subject {
  chainId: number;
  caller: Address;
  /** The code runs as this address, on its storage. */
  address: Address;
  code: Hex;
}

/** Many times what a proxy spends to find its target, and little enough that an endless loop ends in milliseconds. */
const GAS_LIMIT = 250_000n;
const STOP = Uint8Array.of(0);

/** Runs calls, one at a time, on one piece of code. The target's code is not run. */
export async function createWatcher({ chainId, caller, address, code }: Subject): Promise<Watcher> {
  const overlay = new Overlay({ account: () => undefined, slot: () => undefined });
  const evm = await createMachine(chainId, overlay);
  const call = {
    caller: createAddressFromString(caller),
    to: createAddressFromString(address),
    code: hexToBytes(code),
  };
  let calldata: Hex = '0x';
  let base: BaseState | undefined;
  let sighting: Sighting = { slots: new Map(), calls: [] };

  evm.events.on('beforeMessage', (message) => {
    if (!message.delegatecall || !message.caller.equals(call.caller)) return;
    // A library gets other calldata. Clones with arguments add theirs at the end.
    if (!bytesToHex(message.data).startsWith(calldata)) return;
    sighting.target ??= message.codeAddress.toString();
    // Asking for the target's account has it fetched with the rest.
    base?.account(sighting.target);
    message.code = STOP;
  });
  onMessageEnd(evm, ({ depth, delegatecall, to, data }, { execResult }) => {
    if (depth !== 1 || delegatecall || !to || sighting.target) return;
    if (execResult.exceptionError || execResult.returnValue.length === 0) return;
    sighting.calls.push({ to: to.toString(), data: bytesToHex(data), result: bytesToHex(execResult.returnValue) });
  });

  return async (data, state) => {
    calldata = data;
    base = state;
    sighting = { slots: new Map(), calls: [] };
    overlay.reset({
      account: (owner) => state.account(owner),
      slot(owner, slot) {
        const value = state.slot(owner, slot);
        if (owner === address && !sighting.target) sighting.slots.set(slot, value ?? `0x${'0'.repeat(64)}`);
        return value;
      },
    });
    evm.journal.cleanJournal();
    await evm.runCall({ ...call, data: hexToBytes(data), gasLimit: GAS_LIMIT });
    return sighting;
  };
}
