// A seeded sample of every recording's contracts, opened from bytecode alone.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import type { Address } from 'viem';
import { expect, test } from 'vitest';
import { startRecording } from '../../../test/recordings.ts';
import { shown, tabsOf } from '../../../test/shown.ts';
import { customChain } from '../../chain/chains.ts';
import { connect } from '../../chain/connection.ts';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { openView } from '../open.ts';
import { study } from '../study.ts';

const SEED = 'sweep';
const SAMPLE_SIZE = 30;
const FILES = readdirSync(new URL('../../../../shared/mainnet/', import.meta.url)).filter((name) =>
  name.endsWith('.json.gz'),
);

function sampleOf(addresses: readonly Address[]): Address[] {
  const rank = (address: Address): number =>
    createHash('sha256')
      .update(SEED + address)
      .digest()
      .readUInt32BE(0);
  return addresses.toSorted((a, b) => rank(a) - rank(b)).slice(0, SAMPLE_SIZE);
}

test.each(FILES)('contracts of %s open with a valid schema and printable figures', async (file) => {
  const { url, chainId, addresses, stop } = await startRecording(file);
  try {
    const connection = connect(customChain(chainId, url));
    expect(addresses.length).toBeGreaterThan(0);
    for (const [index, address] of sampleOf(addresses).entries()) {
      const view = await openView(connection, address, {
        services: {},
        account: index % 2 ? SANDBOX_WALLET : undefined,
      });
      const studied = { ...view, schema: await study(connection, view) };
      expect(Object.values(shown(studied)).join(' '), address).not.toMatch(/NaN|undefined|Infinity|\[object/);
      expect(tabsOf(studied).length, address).toBeLessThanOrEqual(4);
    }
  } finally {
    await stop();
  }
});
