import { randomInt } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { type Address, type Hex, toHex } from 'viem';
import { SanctumError } from '../base/error.ts';
import { SANDBOX_CHAIN_ID } from '../chain/sandbox.ts';
import { type Child, startChild, withScratchDirectory } from './children.ts';

export type Accounts = Record<Address, { balance: Hex; nonce?: Hex | number; code?: Hex; storage?: Record<Hex, Hex> }>;

export interface Genesis {
  accounts: Accounts;
  timestamp: number;
  blockNumber?: number;
}

export interface AnvilOptions {
  /** Extra command-line arguments. */
  args?: string[];
  chainId?: number;
  genesis?: Genesis;
}

export interface Anvil {
  url: string;
  /** Resolves if anvil ends without having been stopped. */
  crashed: Promise<SanctumError>;
  stop(): Promise<void>;
}

const BLOCK_GAS_LIMIT = 60_000_000;

/** Starts anvil on a free loopback port and waits until it listens. */
export async function startAnvil(options: AnvilOptions = {}): Promise<Anvil> {
  const { args = [], chainId = SANDBOX_CHAIN_ID, genesis } = options;
  if (!genesis) return launch([...args, '--chain-id', String(chainId)]);
  return withScratchDirectory(async (directory) => {
    const file = join(directory, 'genesis.json');
    await writeFile(file, genesisJson(chainId, genesis));
    return launch([...args, '--chain-id', String(chainId), '--init', file]);
  });
}

async function launch(args: string[]): Promise<Anvil> {
  const child = startChild(anvilBinary(), ['--host', await obscureLoopback(), '--port', '0', '--no-cors', ...args]);
  const url = await listeningUrl(child);
  let stopped = false;
  return {
    url,
    crashed: new Promise((resolve) => {
      child.ended.then(({ output }) => {
        if (!stopped) resolve(new SanctumError('anvil_stopped', `Anvil stopped unexpectedly. ${output}`.trim()));
      });
    }),
    stop() {
      stopped = true;
      return child.stop();
    },
  };
}

function listeningUrl(child: Child): Promise<string> {
  return new Promise((resolve, reject) => {
    let banner = '';
    const read = (chunk: Buffer): void => {
      banner += chunk.toString();
      const address = /Listening on (\S+)\s/.exec(banner)?.[1];
      if (!address) return;
      child.process.stdout?.off('data', read);
      resolve(`http://${address}`);
    };
    child.process.stdout?.on('data', read);
    child.ended.then(({ output }) => reject(new SanctumError('anvil_failed', `Anvil did not start. ${output}`.trim())));
  });
}

/** The package's own launcher would put a second Node process between us and anvil. */
function anvilBinary(): string {
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const file = process.platform === 'win32' ? 'anvil.exe' : 'anvil';
  try {
    const launcher = createRequire(import.meta.url).resolve('@foundry-rs/anvil/package.json');
    return createRequire(launcher).resolve(`@foundry-rs/anvil-${platform}/bin/${file}`);
  } catch (cause) {
    const message = `Anvil is not installed for ${platform}. Install Sanctum again, with optional dependencies.`;
    throw new SanctumError('anvil_missing', message, { cause });
  }
}

/**
 * Anvil accepts a WebSocket from any web page and has no switch to refuse one. A page can scan 65,535 ports, but not
 * on each of 16 million loopback addresses. macOS routes only 127.0.0.1, so there the port is the only secret.
 */
function obscureLoopback(): Promise<string> {
  const host = `127.${randomInt(1, 255)}.${randomInt(256)}.${randomInt(1, 255)}`;
  return new Promise((resolve) => {
    const trial = createServer().once('error', () => resolve('127.0.0.1'));
    trial.listen(0, host, () => trial.close(() => resolve(host)));
  });
}

function genesisJson(chainId: number, { accounts, timestamp, blockNumber = 0 }: Genesis): string {
  return JSON.stringify({
    config: { chainId },
    number: toHex(blockNumber),
    timestamp: toHex(timestamp),
    gasLimit: toHex(BLOCK_GAS_LIMIT),
    difficulty: '0x0',
    alloc: accounts,
  });
}
