import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { BrowserContext } from '@playwright/test';
import type { Address } from 'viem';
import { isRead } from '../../src/abi/signature.ts';
import { messageOf } from '../../src/base/error.ts';
import { cacheDirectory } from '../../src/sandbox/cache.ts';
import { connectNode } from '../../src/sandbox/node.ts';
import { verifiedAbi } from './abis.ts';
import { type Site, siteOf } from './proxy.ts';
import type { Sight } from './screen.ts';

const SOURCES = ['package.json', 'index.html', 'page.tsx'];
const INSTALL_TIMEOUT_MS = 300_000;

export interface PeerPage {
  sight: Sight;
  /** Gives every page of a profile the address and the ABI. */
  hand(profile: BrowserContext): Promise<void>;
}

let built: Promise<Site | undefined> | undefined;

/** Undefined, after saying why, when the peer cannot be installed. */
export function peerSite(): Promise<Site | undefined> {
  built ??= build().then(siteOf, (error: unknown) => {
    const reason = messageOf(error).split('\n').slice(0, 4).join('\n');
    console.log(`\nThe peer could not be installed, so it is left out. ${reason}`);
    return undefined;
  });
  return built;
}

/** The page is complete when it names every getter and shows every integer that the chain gives for them. */
export async function peerPage(rpc: string, address: Address): Promise<PeerPage> {
  const abi = await verifiedAbi(rpc, address);
  const getters = abi.flatMap((item) =>
    item.type === 'function' && isRead(item) && item.inputs.length === 0 ? item.name : [],
  );
  const chain = connectNode(rpc);
  const values = await Promise.all(getters.map((functionName) => chain.readContract({ address, abi, functionName })));
  const integers = values.flat().filter((value) => typeof value === 'bigint' || typeof value === 'number');
  return {
    sight: { selector: 'main', texts: [...getters, ...integers.map(String)] },
    async hand(profile) {
      await profile.addInitScript(`globalThis.handedContract = ${JSON.stringify({ address, abi })};`);
    },
  };
}

/** Only the built files are kept: the packages take some 700 MB. */
async function build(): Promise<string> {
  const sourceOf = (name: string): URL => new URL(`../peer/${name}`, import.meta.url);
  const contents = await Promise.all(SOURCES.map((name) => readFile(sourceOf(name))));
  const digest = createHash('sha256').update(Buffer.concat(contents)).digest('hex').slice(0, 16);
  const directory = join(cacheDirectory(), `bench-peer-${digest}`);
  if (existsSync(directory)) return directory;

  console.log(`\nInstalling and building the peer, once, into ${directory}`);
  await mkdir(cacheDirectory(), { recursive: true });
  const cwd = await mkdtemp(`${directory}-`);
  try {
    await Promise.all(SOURCES.map((name) => copyFile(sourceOf(name), join(cwd, name))));
    for (const command of ['npm install --ignore-scripts --no-audit --no-fund --loglevel error', 'npm run build'])
      await promisify(exec)(command, { cwd, timeout: INSTALL_TIMEOUT_MS });
    await rename(join(cwd, 'dist'), directory);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
  return directory;
}
