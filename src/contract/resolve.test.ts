import { type Address, type Hex, numberToHex, parseAbi } from 'viem';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { etherscanError, type Reply, type StandIns, startStandIns } from '../../test/stand-ins.ts';
import { selectorOf } from '../abi/signature.ts';
import { customChain } from '../chain/chains.ts';
import type { Connection } from '../chain/connection.ts';
import type { Contract } from './contract.ts';
import { chainsWithCode } from './elsewhere.ts';
import { resolveContract } from './resolve.ts';
import { contractShape } from './shape.ts';

const ADDRESS: Address = '0x00000000000000000000000000000000000000aa';
const SELECTOR = selectorOf('pulse()');
/** A dispatcher with one function, which refuses value and returns slot 0. */
const CODE: Hex = `0x60003560e01c8063${SELECTOR.slice(2)}14601457600080fd5b348015601f57600080fd5b60005460005260206000f3`;
const PUBLISHED = { name: 'Heart', abi: parseAbi(['function pulse() view returns (uint64 beats)']) };

let standIns: StandIns;
beforeEach(async () => {
  standIns = await startStandIns();
});
afterEach(() => standIns.stop());

function chainWith(code: Hex | Error, id = 1): Connection & { methods: string[] } {
  const methods: string[] = [];
  return {
    methods,
    chain: customChain(id, ''),
    rpc: {
      async request({ method }) {
        methods.push(method);
        if (code instanceof Error) throw code;
        return (method === 'eth_getCode' ? code : '0x0') as never;
      },
    },
    read: async (calls) => ({
      block: { number: 1n, timestamp: 1n },
      outcomes: calls.map(() => ({ ok: true, data: numberToHex(72, { size: 32 }) })),
    }),
  };
}

function resolve(services = standIns.services, onBetter?: (contract: Contract) => void): Promise<Contract> {
  return resolveContract(chainWith(CODE), ADDRESS, { services, onBetter });
}

function asked(service: string): number[] {
  return standIns.requests.filter((request) => request.service === service).map((request) => request.at);
}

describe('the order of sources', () => {
  test('Sourcify comes first', async () => {
    standIns.sourcify.set(ADDRESS, PUBLISHED);
    expect(await resolve()).toMatchObject({ name: 'Heart', abi: PUBLISHED.abi, abiSource: 'sourcify', notes: [] });
    expect(standIns.requests.map((request) => request.service)).toEqual(['sourcify']);
  });

  test('then Etherscan', async () => {
    standIns.etherscan.set(ADDRESS, PUBLISHED);
    expect(await resolve()).toMatchObject({ name: 'Heart', abi: PUBLISHED.abi, abiSource: 'etherscan', guesses: {} });
  });

  test('then the code, named by the database, which may list names that do not hash to the selector', async () => {
    standIns.signatures.set(SELECTOR, ['drainEverything()', '\u001b[2J(', 'pulse()']);
    const contract = await resolve();
    expect(contract).toMatchObject({
      abiSource: 'bytecode',
      guesses: { [SELECTOR]: 'database' },
      isProvisional: false,
    });
    expect(contract.abi).toMatchObject([{ name: 'pulse', stateMutability: 'view', outputs: [{ type: 'uint256' }] }]);
  });

  test('with no services nothing is contacted, and the selector is the name', async () => {
    const contract = await resolveContract(chainWith(CODE), ADDRESS, { services: {} });
    expect(contract).toMatchObject({ abi: [{ name: SELECTOR }], guesses: { [SELECTOR]: 'unnamed' } });
    expect(standIns.requests).toEqual([]);
  });
});

test('the first requests start before the call returns', async () => {
  standIns.sourcify.set(ADDRESS, PUBLISHED);
  const fetching = vi.spyOn(globalThis, 'fetch');
  const chain = chainWith(CODE);
  const pending = resolveContract(chain, ADDRESS, { services: standIns.services });
  expect(fetching).toHaveBeenCalledOnce();
  expect(chain.methods).toHaveLength(5);
  fetching.mockRestore();
  await pending;
});

test('an address with no code is refused, and other chains are searched', async () => {
  await expect(resolveContract(chainWith('0x'), ADDRESS, { services: {} })).rejects.toMatchObject({ code: 'no_code' });
  const chains = [chainWith('0x', 1), chainWith(CODE, 2), chainWith(new Error('down'), 3)];
  expect(await chainsWithCode(chains, ADDRESS)).toMatchObject({ found: [{ id: 2 }], unreachable: [{ id: 3 }] });
});

describe('a failing service', () => {
  test.each<[string, Reply]>([
    ['an error', [500, { customCode: 'internal_error', message: 'boom', errorId: '1' }]],
    ['a page', [502, '<html>Bad gateway</html>']],
    ['no ABI', [200, { abi: [1, 2, 3] }]],
  ])('Sourcify answers with %s', async (_, reply) => {
    standIns.before.sourcify = () => reply;
    const notes = ['Sourcify gave no usable answer.'];
    expect(await resolve()).toMatchObject({ abiSource: 'bytecode', notes, isProvisional: true });
  });

  test('a chain that Sourcify lacks is no failure', async () => {
    standIns.before.sourcify = () => [400, { customCode: 'unsupported_chain', message: '', errorId: '1' }];
    expect(await resolve()).toMatchObject({ notes: [], isProvisional: false });
  });

  test('the database fails', async () => {
    standIns.before.signatures = () => [500, { ok: false, error: 'boom' }];
    expect((await resolve()).notes).toEqual(['The signature database gave no usable answer.']);
  });

  test('a name that is no identifier is dropped', async () => {
    standIns.sourcify.set(ADDRESS, { ...PUBLISHED, name: 'USDC\u202e (verified)' });
    expect((await resolve()).name).toBeUndefined();
  });

  test('a slow answer is not waited for, and is passed on when it comes', async () => {
    standIns.sourcify.set(ADDRESS, PUBLISHED);
    let release = (_: undefined): void => {};
    standIns.before.sourcify = () => new Promise((done) => (release = done));
    const onBetter = vi.fn();
    const first = await resolve(standIns.services, onBetter);
    expect(first).toMatchObject({ abiSource: 'bytecode', notes: ['Sourcify did not answer in time.'] });
    release(undefined);
    await vi.waitFor(() => expect(onBetter).toHaveBeenCalledOnce());
    expect(onBetter.mock.calls[0]![0]).toMatchObject({ abiSource: 'sourcify', notes: [], isProvisional: false });
  });

  test('an answer that comes during recovery is used at once', async () => {
    standIns.sourcify.set(ADDRESS, PUBLISHED);
    let release = (_: undefined): void => {};
    standIns.before.sourcify = () => new Promise((done) => (release = done));
    standIns.before.signatures = () => {
      release(undefined);
      return new Promise((done) => setTimeout(done, 200, undefined));
    };
    expect(await resolve(standIns.services, () => {})).toMatchObject({ abiSource: 'sourcify', notes: [] });
  });

  test('a request that is still open is dropped when nobody waits for it', async () => {
    standIns.before.sourcify = () => new Promise(() => {});
    const fetching = vi.spyOn(globalThis, 'fetch');
    await expect(resolveContract(chainWith('0x'), ADDRESS, { services: standIns.services })).rejects.toThrow();
    expect(fetching.mock.calls[0]![1]?.signal?.aborted).toBe(true);
    fetching.mockRestore();
  });
});

describe('Etherscan', () => {
  test('a rejected key is sent once, and never shown', async () => {
    const services = { ...standIns.services, etherscan: { ...standIns.services.etherscan, key: 'WRONGKEY123' } };
    const contracts = [...(await Promise.all([resolve(services), resolve(services)])), await resolve(services)];
    expect(asked('etherscan')).toHaveLength(1);
    for (const contract of contracts) expect(contract.notes).toEqual(['Etherscan rejected the API key.']);
    expect(JSON.stringify(contracts)).not.toContain('WRONGKEY');
  });

  test('at most three requests go in a second', async () => {
    standIns.etherscan.set(ADDRESS, PUBLISHED);
    await Promise.all([resolve(), resolve(), resolve(), resolve()]);
    const times = asked('etherscan');
    expect(times[3]! - times[0]!).toBeGreaterThan(1_000);
  });

  test('a refusal for speed is tried again', async () => {
    standIns.etherscan.set(ADDRESS, PUBLISHED);
    const replies = [etherscanError('Max calls per sec rate limit reached (3/sec)')];
    standIns.before.etherscan = () => replies.pop();
    expect((await resolve()).abiSource).toBe('etherscan');
  });

  test.each([
    ['Free API access is not supported for this chain', "Etherscan's free plan does not cover this chain."],
    ['Community Free API limit reached', "Etherscan's limit was reached."],
  ])('"%s" is not', async (reason, note) => {
    standIns.before.etherscan = () => etherscanError(reason);
    expect((await resolve()).notes).toEqual([note]);
    expect(asked('etherscan')).toHaveLength(1);
  });
});

test('a stored contract that is damaged is refused', async () => {
  const stored = JSON.parse(JSON.stringify(await resolve()));
  expect(contractShape.safeParse(stored).success).toBe(true);
  for (const damage of [{ pointers: undefined }, { address: '0x12' }, { abi: [{ type: 'function', name: 'f' }] }]) {
    expect(contractShape.safeParse({ ...stored, ...damage }).success).toBe(false);
  }
});
