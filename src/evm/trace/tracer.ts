import type { EVM, Log } from '@ethereumjs/evm';
import { createAddressFromString } from '@ethereumjs/util';
import { type Address, bytesToHex, type Hex, hexToBytes, numberToHex, zeroHash } from 'viem';
import { createMachine } from '../machine.ts';
import { type BaseState, Overlay } from '../overlay.ts';
import { APPROVAL, APPROVAL_FOR_ALL, TRANSFER } from '../topics.ts';
import type { BlockContext } from '../transaction.ts';
import { Mappings } from './mappings.ts';
import { type Ledger, playTokens } from './tokens.ts';
import type { Cast, Credit, Experiment, Move, Trace } from './trace.ts';

export type Tracer = (experiment: Experiment) => Promise<Trace>;

/** Enough for a vault that visits several markets, and an endless loop ends within a second. */
const GAS_LIMIT = 1_500_000n;
/** About 3 × 10^20. Its low bytes are zero, so a flag such as "blocked" that is read from it stays false. */
const HOLDING = numberToHex(17n << 64n, { size: 32 });

/** Runs calls from the account to the contract, one at a time, each on the untouched state. */
export function createTracer(chainId: number, chain: BaseState, block: BlockContext, cast: Cast): Tracer {
  const mappings = new Mappings(cast.account);
  let trace = emptyTrace();
  let ledger: Ledger = { experiment: { data: '0x' }, tried: [], standing: [] };
  let machine: EVM | undefined;

  const base: BaseState = {
    account: (address) => chain.account(address),
    slot(address, slot) {
      // The chain has never seen the account or the decoy, so it need not be asked.
      const keys = mappings.keysOf(slot);
      if (keys.includes(cast.decoy)) return zeroHash;
      if (!keys.includes(cast.account)) return chain.slot(address, slot);
      if (ledger.experiment.granted?.includes(address + slot)) return HOLDING;
      trace.lastEntry = address + slot;
      return zeroHash;
    },
  };
  const state = new Overlay(base);

  async function assemble(): Promise<EVM> {
    const evm = await createMachine(chainId, state, { keccak256: (data) => mappings.hash(data) });
    playTokens(evm, cast, () => ledger);
    evm.events.on('beforeMessage', ({ to, value, delegatecall }) => {
      if (to) trace.called.add(to.toString());
      if (to && value > 0n && !delegatecall) trace.paid.add(to.toString());
    });
    return evm;
  }

  async function execute(data: Hex): Promise<Log[] | undefined> {
    machine ??= await assemble();
    state.reset();
    machine.journal.cleanJournal();
    machine.transientStorage.clear();
    const [caller, to] = [createAddressFromString(cast.account), createAddressFromString(cast.contract)];
    try {
      const { execResult } = await machine.runCall({ caller, to, block, data: hexToBytes(data), gasLimit: GAS_LIMIT });
      trace.gasUsed = execResult.executionGasUsed;
      return execResult.exceptionError ? undefined : (execResult.logs ?? []);
    } catch {
      // The library throws on what it cannot run, such as the KZG precompile, and is left in the middle of a call.
      machine = undefined;
      return undefined;
    }
  }

  function credits(): Credit[] {
    return state.writes().flatMap(({ address, slot, value }) => {
      const keys = mappings.keysOf(slot);
      const amount = keys.length > 0 ? value - BigInt(base.slot(address, slot) ?? 0) : 0n;
      return amount > 0n ? { keys, amount } : [];
    });
  }

  return async (experiment) => {
    trace = emptyTrace();
    ledger = { experiment, tried: [], standing: [] };
    const logs = await execute(experiment.data);
    const { lastEntry } = trace;
    for (const { from, to } of ledger.tried) {
      if (logs && from === cast.account && chain.account(to)?.code.length === 0) trace.plainAccounts.add(to);
    }
    if (!logs) return { ...trace, moves: ledger.tried };
    const events = logs.flatMap(eventOf);
    const logged = events.flatMap(({ topic, ...move }): Move[] =>
      topic === TRANSFER ? [{ ...move, how: 'log' }] : [],
    );
    const approvals = events
      .filter(({ topic, from }) => (topic === APPROVAL || topic === APPROVAL_FOR_ALL) && from === cast.account)
      .flatMap(({ token, to, amount }) => (amount > 0n ? { token, spender: to } : []));
    return { ...trace, ok: true, moves: [...ledger.standing, ...logged], credits: credits(), approvals, lastEntry };
  };
}

function emptyTrace(): Trace {
  return {
    ok: false,
    gasUsed: 0n,
    moves: [],
    credits: [],
    approvals: [],
    called: new Set(),
    paid: new Set(),
    plainAccounts: new Set(),
  };
}

/** An event of two addresses and a number. An NFT's has its number indexed, and is left out. */
function eventOf([token, topics, data]: Log): (Omit<Move, 'how'> & { topic: Hex })[] {
  const [topic, from, to] = topics.map((word) => bytesToHex(word));
  if (!topic || !from || !to || topics.length > 3 || data.length !== 32) return [];
  const address = (word: Hex): Address => `0x${word.slice(26)}`;
  return [{ topic, token: bytesToHex(token), from: address(from), to: address(to), amount: BigInt(bytesToHex(data)) }];
}
