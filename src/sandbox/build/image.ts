import { type Hex, pad } from 'viem';
import { type Accounts, startAnvil } from '../anvil.ts';
import { cached } from '../cache.ts';
import { connectNode, readDump, wallClock } from '../node.ts';
import { RECIPES } from '../recipes/index.ts';
import { COMPILER } from '../solidity.ts';
import { loadArtifacts } from './artifacts.ts';
import { Deployment, type VerifiedContract } from './deployment.ts';

/** A built chain: its accounts, without blocks, and the ABIs that it publishes. */
export interface Image {
  accounts: Accounts;
  contracts: VerifiedContract[];
}

/** Raise this when the same steps would give a different image. Changed steps are noticed by themselves. */
const IMAGE_FORMAT = 1;

/**
 * Contracts remember when they were last touched and fail if that is in the future, so the build starts this long ago.
 * It must exceed the recipes' waits.
 */
const HEAD_START_SECONDS = 32 * 86_400;

export function loadImage(onProgress: (message: string) => void): Promise<Image> {
  return cached({
    name: 'chain',
    inputs: [IMAGE_FORMAT, COMPILER, RECIPES],
    produce: () => buildImage(onProgress),
    onWait: () => onProgress('Waiting for another process to build the sandbox'),
  });
}

async function buildImage(onProgress: (message: string) => void): Promise<Image> {
  onProgress('Building the sandbox. This happens once');
  const origins = RECIPES.flatMap(({ steps }) => steps).flatMap((step) => ('origin' in step ? [step.origin] : []));
  const artifactOf = await loadArtifacts(origins, onProgress);

  const anvil = await startAnvil({
    args: ['--auto-impersonate', '--prune-history', '--timestamp', String(wallClock() - HEAD_START_SECONDS)],
  });
  try {
    const node = connectNode(anvil.url);
    const deployment = new Deployment(node, artifactOf);
    for (const { title, steps } of RECIPES) {
      onProgress(`Deploying ${title}`);
      for (const step of steps) await deployment.run(step);
    }
    return { accounts: forGenesis((await readDump(node)).accounts), contracts: deployment.verified };
  } finally {
    await anvil.stop();
  }
}

function forGenesis(accounts: Accounts): Accounts {
  for (const account of Object.values(accounts)) {
    // A genesis file wants whole words, and has no use for cleared slots.
    const slots = Object.entries(account.storage ?? {}).filter(([, value]) => BigInt(value) !== 0n);
    account.storage = Object.fromEntries(slots.map(([slot, value]) => [pad(slot as Hex), pad(value)]));
  }
  return accounts;
}
