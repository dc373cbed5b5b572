import { type Address, getAddress, parseAbi, toFunctionSelector, zeroAddress } from 'viem';
import { describe, expect, it } from 'vitest';
import type { ActionForm, ViewSchema } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { addMeanings } from '../meaning/meanings.ts';
import { applyDescriptor } from './apply.ts';
import { type FetchText, loadDescriptor } from './load.ts';
import { MAX_DESCRIPTOR_TEXT, parseDescriptor } from './parse.ts';
import { findInRegistry } from './registry.ts';

const [CONTRACT, LOGIC, TOKEN] = ['c1', 'c2', 'c3'].map((byte) => getAddress(`0x${byte.repeat(20)}`)) as [
  Address,
  Address,
  Address,
];
const SITE = 'https://registry.example/main/';
const context = { contract: { deployments: [{ chainId: 1, address: CONTRACT.toLowerCase() }] } };

function serving(files: Record<string, unknown>): FetchText {
  return async (url) => {
    const file = files[url.replace(SITE, '')];
    if (file === undefined) throw new Error(`404 for ${url}`);
    return JSON.stringify(file);
  };
}

function schemaOf(signature: string): ViewSchema {
  const abi = parseAbi([`function ${signature}`] as string[]);
  const contract = { chain_id: 1, address: CONTRACT, abi_source: 'file', implementations: [LOGIC] };
  return { ...addMeanings(generateSchema({ abi }).schema, abi), contract };
}

async function formWith(signature: string, file: object, files = {}): Promise<ActionForm> {
  const fetchText = serving({ 'a/own.json': { context, ...file }, ...files });
  return applyDescriptor(schemaOf(signature), await loadDescriptor({ url: `${SITE}a/own.json` }, fetchText))
    .action_forms[0]!;
}

function describing(signature: string, fields: object[], metadata = {}): Promise<ActionForm> {
  return formWith(signature, { metadata, display: { formats: { [signature]: { fields } } } });
}

describe('parseDescriptor', () => {
  const nested = JSON.parse(`${'[{"fields":'.repeat(50)}[]${'}]'.repeat(50)}`);
  it.each([
    ['{', 'not JSON'],
    ['[]', 'no object'],
    ['{"abi": []}', 'none of the sections'],
    ['{"context": {"contract": {"deployments": [{"chainId": 1, "address": "0x12"}]}}}', 'deployments.0.address'],
    ['{"$schema": "erc7730-v3.0.0.schema.json", "display": {}}', 'version 3'],
    [JSON.stringify({ display: { formats: { 'f()': { fields: nested } } } }), 'not what ERC-7730 allows'],
    [' '.repeat(MAX_DESCRIPTOR_TEXT + 1), 'larger than'],
  ])('says what is wrong, case %#', (text, reason) => expect(() => parseDescriptor(text)).toThrow(reason));
});

describe('loadDescriptor', () => {
  it('merges an included file, whose fields the including one overrides by path', async () => {
    const key = 'f(uint256 x, uint256 y)';
    const fields = [
      { path: 'x', label: 'Paid', format: 'tokenAmount', params: { tokenPath: '@.to' } },
      { path: 'y', format: 'duration' },
    ];
    const own = { [key]: { fields: [{ path: '#.x', params: { token: '$.metadata.constants.coin' } }] } };
    const form = await formWith(
      key,
      { includes: '../common.json', metadata: { constants: { coin: TOKEN } }, display: { formats: own } },
      { 'common.json': { display: { formats: { [key]: { intent: 'Pay', fields } } } } },
    );
    expect(form).toMatchObject({ label: 'Pay', params: [{ label: 'Paid' }, { meaning: { format: 'duration' } }] });
    expect(form.params[0]!.meaning).toEqual({ format: 'tokenAmount', token: TOKEN, evidence: 'descriptor' });
  });

  it.each([
    [{ includes: 'own.json' }, 'circle'],
    [{ includes: 'file:///descriptor.json' }, 'neither beside it'],
    [{ includes: 'gone.json?key=secret' }, /^"gone.json" could not be read from registry.example.$/],
    [{ display: { formats: { 'f()': { fields: [{ path: 'x', $ref: '$.display.definitions.no' }] } } } }, 'not define'],
    [{ context: { eip712: {} } }, 'signed messages'],
  ])('refuses %j', (file, reason) => expect(formWith('f()', file)).rejects.toThrow(reason));

  it('cannot follow a relative include from pasted text', async () => {
    await expect(loadDescriptor({ text: '{"includes": "common.json"}' }, serving({}))).rejects.toThrow('loaded by URL');
  });
});

describe('applyDescriptor', () => {
  it('binds to the address or its implementation, on that chain only', () => {
    const schema = schemaOf('f()');
    const at = (chainId: number, address: Address) => ({ deployments: [{ chainId, address }], functions: [] });
    expect(applyDescriptor(schema, at(1, LOGIC))).toEqual(schema);
    expect(() => applyDescriptor(schema, at(10, CONTRACT))).toThrow('among its deployments');
    expect(() => applyDescriptor(schema, at(1, TOKEN))).toThrow('among its deployments');
    expect(applyDescriptor({ ...schema, contract: undefined }, at(1, TOKEN)).action_forms).toHaveLength(1);
  });

  it("translates the descriptor's names, groups and definitions to the form's", async () => {
    const definitions = {
      sum: { label: 'Sum', format: 'tokenAmount', params: { nativeCurrencyAddress: zeroAddress } },
    };
    const member = { path: 'sum', $ref: '$.display.definitions.sum', params: { tokenPath: 'coin' }, visible: 'never' };
    const formats = { 'f(tuple(address coin, uint sum)[] legs)': { fields: [{ path: 'legs.[]', fields: [member] }] } };
    const form = await formWith('f((address, uint256)[] rows)', { display: { definitions, formats } });
    expect(form.fn_signature).toBe('f((address,uint256)[])');
    expect(form.params[0]!.components).toMatchObject([
      { name: '' },
      { name: '', label: 'Sum', meaning: { tokenPath: 'rows.[].[0]', nativeAddresses: [zeroAddress] } },
    ]);
  });

  it('reads version 1, keyed by selector with an attached ABI', async () => {
    const abi = parseAbi(['function f(uint256 until)']);
    const fields = [{ path: 'until', format: 'date', params: { encoding: 'timestamp' } }];
    const form = await formWith('f(uint256 x)', {
      context: { contract: { ...context.contract, abi } },
      display: { formats: { [toFunctionSelector(abi[0])]: { fields, required: ['until'], excluded: [] } } },
    });
    expect(form.params[0]!.meaning).toEqual({ format: 'date', evidence: 'descriptor' });
  });

  it('outranks names, and drops what rested on them', async () => {
    const { params } = await describing('deposit(address token, uint256 amount, uint256 deadline)', [
      { path: 'amount', format: 'unit', params: { base: 'BTC', decimals: 8 } },
      { path: 'deadline', format: 'date', params: { encoding: 'blockheight' } },
    ]);
    expect(params[1]!.meaning).toEqual({ format: 'unit', base: 'BTC', decimals: 8, evidence: 'descriptor' });
    expect([params[1]!.role, params[2]!.default, params[2]!.meaning.format]).toEqual([undefined, undefined, 'raw']);
  });

  it("keeps an enum's own values, and cuts long text", async () => {
    const field = { path: 'x', label: 'a'.repeat(500), format: 'enum', params: { $ref: '$.metadata.enums.mode' } };
    const { params } = await describing('f(uint256 x)', [field], { enums: { mode: { 2: 'Floating' } } });
    expect(params[0]).toMatchObject({ widget: 'RadioGroup', choices: [{ label: 'Floating', value: '2' }] });
    expect(params[0]!.label).toHaveLength(60);
  });

  it("picks this chain's token from a map", async () => {
    const token = { map: '$.metadata.maps.coin', keyPath: '@.chainId' };
    const maps = { coin: { values: { 1: TOKEN, 10: LOGIC } } };
    const { params } = await describing('f(uint256 x)', [{ path: 'x', format: 'tokenAmount', params: { token } }], {
      maps,
    });
    expect(params[0]!.meaning.token).toBe(TOKEN);
  });

  it.each([
    { path: 'x.[]', format: 'tokenAmount', params: { tokenPath: 'coin', chainId: 10 } },
    { path: 'x.[]', format: 'tokenAmount', params: { tokenPath: 'missing' } },
    { path: 'x.[0]', format: 'tokenAmount', params: { tokenPath: 'coin' } },
    { path: 'x.[].[-16:]', format: 'tokenAmount', params: { tokenPath: 'coin' } },
    { path: 'x.[]', format: 'tokenAmount', params: { tokenPath: 'coin' }, encryption: { scheme: 'any' } },
  ])('gives no token where it would not hold for what is typed: %j', async (field) => {
    expect((await describing('f(address coin, uint256[] x)', [field])).params[1]!.meaning.tokenPath).toBeUndefined();
  });
});

describe('findInRegistry', () => {
  const key = `eip155:1:${CONTRACT.toLowerCase()}`;
  const registry = serving({
    'index.calldata.json': { [key]: 'registry/x.json' },
    'registry/x.json': { context, metadata: { owner: 'Example' }, display: { formats: {} } },
  });

  it('loads a listed contract and gives nothing for another', async () => {
    expect(await findInRegistry(1, CONTRACT, registry, SITE)).toMatchObject({ owner: 'Example' });
    expect(await findInRegistry(10, CONTRACT, registry, SITE)).toBeUndefined();
  });

  it.each([
    [undefined, 'could not be read'],
    [{ entries: [] }, 'layout'],
    [{ [key]: '../other/x.json' }, 'outside the registry'],
  ])('does not mistake the index %j for "not listed"', async (index, reason) => {
    await expect(findInRegistry(1, CONTRACT, serving({ 'index.calldata.json': index }), SITE)).rejects.toThrow(reason);
  });
});
