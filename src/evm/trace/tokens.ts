// Tokens are played rather than run: every transfer succeeds, so the account needs none and little state is read.
import type { EVM, Message } from '@ethereumjs/evm';
import { type Address, bytesToBigInt, bytesToHex, concatBytes, hexToBytes, numberToBytes, zeroAddress } from 'viem';
import { onMessageEnd } from '../machine.ts';
import { ALLOWANCE, BALANCE, type Cast, type Experiment, type Move } from './trace.ts';

export interface Ledger {
  experiment: Experiment;
  /** Every move that was asked for. */
  tried: Move[];
  /** Those that no revert has undone. */
  standing: Move[];
}

const BALANCE_OF = '0x70a08231';
const ALLOWANCE_OF = '0xdd62ed3e';
const DECIMALS = '0x313ce567';
const APPROVE = '0x095ea7b3';
const TRANSFER = '0xa9059cbb';
const TRANSFER_FROM = '0x23b872dd';
const PERMIT2_TRANSFER_FROM = '0x36c78516';
/** `mint`, `burn` and `burnFrom`, each of an address and an amount. */
const MINT = '0x40c10f19';
const BURN = '0x9dc29fac';
const BURN_FROM = '0x79cc6790';
const TRUE = 1n;
/** Follows a PUSH32, and returns that word. */
const RETURN_WORD = hexToBytes('0x60005260206000f3');
const PUSH32 = Uint8Array.of(0x7f);

/** Answers the token calls that code makes in `evm`, and writes them in the current ledger. */
export function playTokens(evm: EVM, cast: Cast, current: () => Ledger): void {
  const marks: number[] = [];

  evm.events.on('beforeMessage', (message) => {
    const ledger = current();
    marks.push(ledger.standing.length);
    if (!isOutwardCall(message)) return;
    const move = moveOf(message);
    if (move) {
      ledger.tried.push(move);
      // Mints, and burns of others' tokens, really run, so their balances are right without the ledger.
      if (move.how === 'mint' || (move.how === 'burn' && move.from !== cast.account)) return;
      ledger.standing.push(move);
    }
    const answer = move ? TRUE : answerTo(message, cast);
    if (answer !== undefined) message.code = concatBytes([PUSH32, numberToBytes(answer, { size: 32 }), RETURN_WORD]);
  });

  onMessageEnd(evm, (message, { execResult }) => {
    const { standing, experiment } = current();
    const mark = marks.pop() ?? 0;
    if (execResult.exceptionError) return void standing.splice(mark);
    if (!isOutwardCall(message) || selectorOf(message) !== BALANCE_OF || execResult.returnValue.length < 32) return;
    const [token, holder] = [message.to?.toString(), addressAt(message, 0)];
    let balance = bytesToBigInt(execResult.returnValue.subarray(0, 32));
    if (experiment.isEnriched && holder === cast.contract) balance += balance / 3n + 1n;
    for (const move of standing) {
      if (move.token === token && move.to === holder) balance += move.amount;
      if (move.token === token && move.from === holder) balance -= move.amount;
    }
    execResult.returnValue = numberToBytes(BigInt.asUintN(256, balance < 0n ? 0n : balance), { size: 32 });
  });
}

/** A proxy's DELEGATECALL repeats a call that has been seen already. */
function isOutwardCall({ depth, delegatecall, to }: Message): boolean {
  return depth > 0 && !delegatecall && to !== undefined;
}

function moveOf(message: Message): Move | undefined {
  const [token, by] = [message.to?.toString() ?? zeroAddress, message.caller.toString()];
  const [first, second] = [addressAt(message, 0), addressAt(message, 1)];
  if (message.data.length < 68) return undefined;
  switch (selectorOf(message)) {
    case TRANSFER_FROM:
      return { token, by, how: 'pull', from: first, to: second, amount: wordAt(message, 2) };
    case PERMIT2_TRANSFER_FROM:
      return { token: addressAt(message, 3), by, how: 'permit2', from: first, to: second, amount: wordAt(message, 2) };
    case TRANSFER:
      return { token, by, how: 'send', from: by, to: first, amount: wordAt(message, 1) };
    case MINT:
      return { token, by, how: 'mint', from: zeroAddress, to: first, amount: wordAt(message, 1) };
    case BURN:
    case BURN_FROM:
      return { token, by, how: 'burn', from: first, to: zeroAddress, amount: wordAt(message, 1) };
    default:
      return undefined;
  }
}

function answerTo(message: Message, { contract, account, decoy }: Cast): bigint | undefined {
  // The contract reads its own balances from storage, and others must hear the same from it.
  const isAboutAccount = addressAt(message, 0) === account && message.to?.toString() !== contract;
  const isDecoy = message.to?.toString() === decoy;
  switch (selectorOf(message)) {
    case APPROVE:
      return TRUE;
    case BALANCE_OF:
      return isAboutAccount ? BALANCE : isDecoy ? 0n : undefined;
    case ALLOWANCE_OF:
      return isAboutAccount ? ALLOWANCE : isDecoy ? 0n : undefined;
    case DECIMALS:
      return isDecoy ? 18n : undefined;
    default:
      return undefined;
  }
}

function selectorOf({ data }: Message): string {
  return bytesToHex(data.subarray(0, 4));
}

function wordAt({ data }: Message, index: number): bigint {
  const word = data.subarray(4 + index * 32, 36 + index * 32);
  return word.length === 32 ? bytesToBigInt(word) : 0n;
}

function addressAt(message: Message, index: number): Address {
  return `0x${BigInt.asUintN(160, wordAt(message, index)).toString(16).padStart(40, '0')}`;
}
