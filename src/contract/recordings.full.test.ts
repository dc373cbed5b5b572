import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { type Address, getAddress, type Hex, padHex } from 'viem';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Recording, startRecording } from '../../test/recordings.ts';
import { customChain } from '../chain/chains.ts';
import { type Connection, connect } from '../chain/connection.ts';
import { hasDrifted } from './drift.ts';
import { resolveContract } from './resolve.ts';
import { contractShape } from './shape.ts';

interface Proxy {
  snapshot: string;
  address: Address;
  kind: string;
  implementation: Address;
  pointer: { address: Address; slot: Hex } | null;
}

const DIRECTORY = new URL('../../../shared/mainnet/', import.meta.url);
const { proxies }: { proxies: Proxy[] } = JSON.parse(readFileSync(new URL('expected.json', DIRECTORY), 'utf8'));
const SAMPLE = { seed: 1, numRuns: 40 };

describe.each(readdirSync(DIRECTORY).filter((file) => file.endsWith('.json.gz')))('%s', (file) => {
  let recording: Recording;
  let connection: Connection;
  beforeAll(async () => {
    recording = await startRecording(file);
    connection = connect(customChain(recording.chainId, recording.url));
  });
  afterAll(() => recording.stop());

  test('a sample of its contracts opens from bytecode alone', async () => {
    const indexes = fc.sample(fc.noBias(fc.nat(recording.addresses.length - 1)), SAMPLE);
    for (const index of new Set(indexes)) {
      const contract = await resolveContract(connection, recording.addresses[index]!, { services: {} });
      expect(contractShape.parse(JSON.parse(JSON.stringify(contract)))).toEqual(contract);
      expect(await hasDrifted(connection, contract, { thorough: true })).toBe(false);
    }
  });

  for (const { address, kind, implementation, pointer } of proxies.filter((proxy) => proxy.snapshot === file)) {
    test(`${kind} ${address} resolves, and drifts when its pointer changes`, async () => {
      const contract = await resolveContract(connection, address, { services: {} });
      expect(contract.hops.map((hop) => hop.to)).toContain(getAddress(implementation));
      expect(await hasDrifted(connection, contract)).toBe(false);
      if (!pointer) return;
      const { rpc } = connection;
      const held = await rpc.request({ method: 'eth_getStorageAt', params: [pointer.address, pointer.slot, 'latest'] });
      await rpc.request({ method: 'anvil_setStorageAt', params: [pointer.address, pointer.slot, padHex('0xdead')] });
      const hasChanged = await hasDrifted(connection, contract);
      await rpc.request({ method: 'anvil_setStorageAt', params: [pointer.address, pointer.slot, held] });
      expect(hasChanged).toBe(true);
    });
  }
});
