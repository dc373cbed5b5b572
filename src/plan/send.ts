import { type Address, type Hex, numberToHex } from 'viem';
import { messageOf } from '../base/error.ts';
import { isExecutionFailure, sameAddress } from '../chain/calls.ts';
import type { Connection } from '../chain/connection.ts';
import { failureOf } from './failure.ts';
import type { Plan, Step } from './plan.ts';

export interface Transaction extends Pick<Step, 'to' | 'data' | 'value'> {
  chainId: number;
  from: Address;
  gas: bigint;
}

/** Whatever holds the key. It answers with what it is set to now, never with a remembered value. */
export interface Signer {
  account(): Promise<Address | undefined>;
  chainId(): Promise<number>;
  switchChain(chainId: number): Promise<void>;
  send(transaction: Transaction): Promise<Hex>;
}

export type StepStatus =
  | { state: 'signing' }
  | { state: 'pending' | 'mined' | 'reverted' | 'unconfirmed'; hash: Hex }
  /** Nothing was sent. */
  | { state: 'stopped'; reason: string }
  /** The wallet failed after it was asked, so it may or may not have sent the transaction. */
  | { state: 'unknown'; reason: string };

export interface SendOptions {
  onStatus(step: number, status: StepStatus): void;
  /** Asked just before each signature. A reason stops the plan. */
  objection?(): Promise<string | undefined>;
  /** Stops the steps that have not been sent. */
  signal?: AbortSignal;
  receiptTimeoutMs?: number;
}

/** Fifteen Ethereum blocks. A Safe proposal or a replaced transaction never gets a receipt at all. */
const RECEIPT_TIMEOUT_MS = 180_000;
const FIRST_POLL_MS = 50;
const SLOWEST_POLL_MS = 2_000;
/** A node behind a load balancer may not have seen the previous step yet. */
const LAG_RETRIES = 4;
/** EIP-7825: a transaction that asks for more is invalid. */
const GAS_CAP = 16_777_216n;
const USER_REJECTED = 4001;

/** The one place that sends. Each step waits for the one before it to be mined. True when all were. */
export async function sendPlan(
  connection: Connection,
  signer: Signer,
  plan: Plan,
  options: SendOptions,
): Promise<boolean> {
  for (const [index, step] of plan.steps.entries()) {
    const report = (status: StepStatus): void => options.onStatus(index, status);
    report({ state: 'signing' });
    let gas: bigint;
    try {
      gas = await prepare(connection, signer, plan, index, options);
    } catch (error) {
      report({ state: 'stopped', reason: isRejection(error) ? 'The wallet did not switch chains.' : messageOf(error) });
      return false;
    }
    let hash: Hex;
    try {
      hash = await signer.send({
        chainId: plan.chainId,
        from: plan.account,
        to: step.to,
        data: step.data,
        value: step.value,
        gas,
      });
    } catch (error) {
      report(
        isRejection(error)
          ? { state: 'stopped', reason: 'Rejected in the wallet.' }
          : { state: 'unknown', reason: messageOf(error) },
      );
      return false;
    }
    report({ state: 'pending', hash });
    const state = await awaitReceipt(connection, hash, options.receiptTimeoutMs ?? RECEIPT_TIMEOUT_MS);
    report({ state, hash });
    if (state !== 'mined') return false;
  }
  return true;
}

/** Checks everything that may have changed since the review, and gives the gas limit. */
async function prepare(
  connection: Connection,
  signer: Signer,
  plan: Plan,
  index: number,
  options: SendOptions,
): Promise<bigint> {
  if ((await signer.chainId()) !== plan.chainId) await signer.switchChain(plan.chainId);
  const [gas, objection] = await Promise.all([estimateGas(connection, plan, index), options.objection?.()]);
  if (objection) throw new Error(objection);
  if ((await signer.chainId()) !== plan.chainId) throw new Error(`The wallet is not on ${connection.chain.name}.`);
  if (!sameAddress(await signer.account(), plan.account))
    throw new Error('The wallet is on another account than the one reviewed.');
  if (options.signal?.aborted) throw new Error('Cancelled.');
  // Interest accrual and tick crossings can cost more by the time of the block than they do now.
  const limit = (gas * 5n) / 4n + 20_000n;
  return gas <= GAS_CAP && limit > GAS_CAP ? GAS_CAP : limit;
}

async function estimateGas({ rpc }: Connection, plan: Plan, index: number): Promise<bigint> {
  const step = plan.steps[index] as Step;
  const request = { from: plan.account, to: step.to, data: step.data, value: numberToHex(step.value) };
  for (let attempt = 0; ; attempt++) {
    let failure: string | undefined;
    try {
      const [gas, data] = await Promise.all([
        rpc.request<Hex>({ method: 'eth_estimateGas', params: [request] }),
        // An estimate passes a call that fails without reverting, and so would its receipt.
        step.failsBy ? rpc.request<Hex>({ method: 'eth_call', params: [request, 'latest'] }) : ('0x' as const),
      ]);
      failure = failureOf(step, { ok: true, data }, plan.errors);
      if (failure === undefined) return BigInt(gas);
    } catch (error) {
      if (!isExecutionFailure(error)) throw error;
      failure = failureOf(step, { ok: false, data: error.data ?? '0x' }, plan.errors);
    }
    if (index === 0 || attempt === LAG_RETRIES) throw new Error(`It would now fail: ${failure}.`);
    await sleep(1_000);
  }
}

async function awaitReceipt(
  { rpc }: Connection,
  hash: Hex,
  timeoutMs: number,
): Promise<'mined' | 'reverted' | 'unconfirmed'> {
  const deadline = Date.now() + timeoutMs;
  for (let pause = FIRST_POLL_MS; Date.now() < deadline; pause = Math.min(pause * 2, SLOWEST_POLL_MS)) {
    // A node that fails says nothing about the transaction, so the wait goes on.
    const receipt = await rpc
      .request<{ status: Hex } | null>({ method: 'eth_getTransactionReceipt', params: [hash] })
      .catch(() => null);
    if (receipt) return receipt.status === '0x1' ? 'mined' : 'reverted';
    await sleep(pause);
  }
  return 'unconfirmed';
}

function isRejection(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, cause } = error as { code?: number; cause?: unknown };
  return code === USER_REJECTED || isRejection(cause);
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
