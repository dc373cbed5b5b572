import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { type Address, getAddress } from 'viem';
import { type Accounts, startAnvil } from '../src/sandbox/anvil.ts';
import { MULTICALL3 } from '../src/sandbox/recipes/multicall.ts';

export interface Recording {
  url: string;
  chainId: number;
  /** Every recorded account that has code. */
  addresses: Address[];
  stop(): Promise<void>;
}

interface RecordingFile {
  chainId: number;
  blockNumber: number;
  timestamp: number;
  alloc: Accounts;
}

const DIRECTORY = new URL('../../shared/mainnet/', import.meta.url);
const RECORDING_WITH_MULTICALL = 'base-2025-06.json.gz';

/** Runs recorded mainnet state in anvil. Most recordings lack Multicall3; it is added unless `multicall` is false. */
export async function startRecording(
  fileName: string,
  { multicall = true }: { multicall?: boolean } = {},
): Promise<Recording> {
  const { chainId, blockNumber, timestamp, alloc } = await readRecording(fileName);
  const addresses = Object.entries(alloc)
    .filter(([, { code }]) => code && code !== '0x')
    .map(([address]) => getAddress(address));

  const key = MULTICALL3.toLowerCase() as Address;
  const accounts = { ...alloc };
  if (multicall && !addresses.includes(MULTICALL3)) {
    accounts[key] = (await readRecording(RECORDING_WITH_MULTICALL)).alloc[key]!;
  }
  const { url, stop } = await startAnvil({ chainId, genesis: { accounts, blockNumber, timestamp } });
  return { url, chainId, addresses, stop };
}

async function readRecording(fileName: string): Promise<RecordingFile> {
  return JSON.parse(gunzipSync(await readFile(new URL(fileName, DIRECTORY))).toString());
}
