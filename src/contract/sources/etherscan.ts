import type { Address } from 'viem';
import { isRecord, normalizeAbi } from '../../abi/normalize.ts';
import { SanctumError } from '../../base/error.ts';
import type { Services } from '../contract.ts';
import { contractName, getJson, type Verified } from './http.ts';

/** The free plan allows three calls a second. The margin covers uneven delivery. */
const SPACING_MS = 400;
/** Another tab or program may share the key, so a refusal for speed is tried again, a second later. */
const MAX_ATTEMPTS = 3;
const RETRY_MS = 1_000;

interface KeyUse {
  /** Settles when the latest request may be followed by another. */
  turn: Promise<unknown>;
  lastAt: number;
  verdict?: 'accepted' | 'rejected';
}

const uses = new Map<string, KeyUse>();

/** Undefined for unverified code. A SanctumError's message is fit for a note; it never quotes Etherscan or the key. */
export async function askEtherscan(
  { url, key }: NonNullable<Services['etherscan']>,
  chainId: number,
  address: Address,
  signal: AbortSignal,
): Promise<Verified | undefined> {
  const use = uses.get(url + key) ?? { turn: Promise.resolve(), lastAt: 0 };
  uses.set(url + key, use);
  const query = { chainid: String(chainId), module: 'contract', action: 'getsourcecode', address, apikey: key };

  async function request(): Promise<unknown> {
    const [, { result }] = await getJson(`${url}?${new URLSearchParams(query)}`, signal);
    if (Array.isArray(result)) use.verdict = 'accepted';
    else if (/invalid api ?key/i.test(String(result))) use.verdict = 'rejected';
    return result;
  }

  for (let attempt = 1; ; attempt++) {
    const result = await inTurn(use, signal, request);
    if (Array.isArray(result)) return verifiedFrom(result[0]);
    const reason = String(result);
    if (use.verdict === 'rejected') throw refusal('Etherscan rejected the API key.');
    if (/not verified|unsupported chainid/i.test(reason)) return undefined;
    if (/not supported for this chain/i.test(reason)) throw refusal("Etherscan's free plan does not cover this chain.");
    if (!/limit/i.test(reason)) throw refusal('Etherscan gave no usable answer.');
    if (attempt === MAX_ATTEMPTS || /daily|community/i.test(reason)) throw refusal("Etherscan's limit was reached.");
    await sleep(RETRY_MS, signal);
  }
}

/** Spaces requests out. Until a key has been accepted they also go one at a time, since bad attempts get an IP throttled. */
function inTurn(use: KeyUse, signal: AbortSignal, request: () => Promise<unknown>): Promise<unknown> {
  const ready = use.turn.then(async () => {
    if (use.verdict === 'rejected') return false;
    await sleep(use.lastAt + SPACING_MS - Date.now(), signal);
    use.lastAt = Date.now();
    return true;
  });
  const reply = ready.then((mayAsk) => (mayAsk ? request() : undefined));
  use.turn = ready.then(() => (use.verdict ? undefined : reply)).catch(() => undefined);
  return reply;
}

function verifiedFrom(entry: unknown): Verified | undefined {
  const { ABI, ContractName } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
  if (/^Contract source code not verified/i.test(String(ABI))) return undefined;
  return { abi: normalizeAbi(JSON.parse(String(ABI))), name: contractName(ContractName), source: 'etherscan' };
}

function refusal(message: string): SanctumError {
  return new SanctumError('etherscan_refused', message);
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const timer = setTimeout(resolve, Math.max(0, ms));
    signal.addEventListener('abort', () => {
      clearTimeout(timer);
      reject(signal.reason);
    });
  });
}
