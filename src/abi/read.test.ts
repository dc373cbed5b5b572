import { type AbiFunction, parseAbi } from 'viem';
import { describe, expect, test } from 'vitest';
import { normalizeAbi } from './normalize.ts';
import { decodeText, MAX_ABI_TEXT, readAbis } from './read.ts';
import { signatureOf } from './signature.ts';

const lines = ['function cap() view returns (uint256)', 'function pay(address to, uint256 sum) payable'];
const items = parseAbi(lines);
const abi = normalizeAbi(items);
const json = JSON.stringify(items);
const quoted = JSON.stringify(json);
const names = async (text: string): Promise<unknown[]> => (await readAbis(text)).map(({ name }) => name);
const signatures = async (text: string): Promise<string[]> =>
  (await readAbis(text)).flatMap((found) => found.abi.map((item) => ('name' in item ? signatureOf(item) : item.type)));

test.each(
  Object.entries({
    'plain JSON': json,
    'a byte order mark and CRLF': `\ufeff${JSON.stringify(items, null, 2).replaceAll('\n', '\r\n')}`,
    'a build artifact': `{"abi":${json},"bytecode":{"object":"0x00"},"metadata":{"output":{"abi":${json}}}}`,
    'compiler metadata': `{"output":{"abi":${json}}}`,
    "an explorer's ABI reply": `{"status":"1","result":${quoted}}`,
    "an explorer's source reply": `{"status":"1","result":[{"SourceCode":"contract A {}","ABI":${quoted}}]}`,
    'a quoted string': quoted,
    'a quoted string without its quotes': quoted.slice(1, -1),
    "Vyper's combined output": `{"a.vy":{"abi":${json}},"version":"0.4.0"}`,
    'empty ABIs beside it': `{"contracts":{"a.sol:Math":{"abi":[]},"a.sol:Till":{"abi":${quoted}}}}`,
    'trailing commas and comments': `// Till\n${json.slice(0, -1)}, /* ] */ ]`,
    'items without their list': json.slice(1, -1),
    'a title': `Till's ABI (v2)\n\n${json}`,
    markdown: `# Till\n1) Install:\n\`\`\`sh\nnpm i till\n\`\`\`\n\`\`\`json\n${json}\n\`\`\`\nThat's all :)`,
    signatures: lines.join('\n'),
    'signatures under a title': `Till (v2)\n# reads\n${lines.join(';\r\n// writes\r\n')};`,
    'a list of signatures': JSON.stringify(lines),
    'signatures mixed with items': JSON.stringify([items[0], lines[1]]),
    parseAbi: `import { parseAbi } from 'viem';\nconst abi = parseAbi(['${lines[0]}', \`${lines[1]}\`,]);`,
    'a bare call': `parseAbi(\n${JSON.stringify(lines)})`,
    CommonJS: `module.exports = { address: process.env.TILL, abi: ${json} };`,
    TypeScript: `interface Props { a: string[] }\nexport const abi: Abi = ${json.replaceAll('"view"', "'view' as const")} as const;`,
    'a string in a script': `const abi = JSON.parse('${json}');`,
    Python: `ABI = ${json.replace('{', '{"constant": True, ').replaceAll('"', "'")}`,
  }),
)('reads %s', async (_form, text) => {
  expect((await readAbis(text)).map((found) => found.abi)).toEqual([abi]);
});

test('reads a single item', async () => {
  expect(await readAbis(JSON.stringify(items[1]))).toEqual([{ abi: [abi[1]] }]);
});

test('decodes UTF-8 and UTF-16 by their marks', () => {
  const littleEndian = Buffer.from('\ufeff["é"]', 'utf16le');
  const files = [Buffer.from('["é"]'), Buffer.from('\ufeff["é"]'), littleEndian, Buffer.from(littleEndian).swap16()];
  expect(files.map(decodeText)).toEqual(Array(4).fill('["é"]'));
});

test('several contracts get distinct names', async () => {
  const one = `{"abi":${json}}`;
  expect(await names(`{"contracts":{"a.sol":{"A":${one},"B":${one}},"b.sol":{"B":${one}}}}`)).toEqual([
    'A',
    'a.sol:B',
    'b.sol:B',
  ]);
  expect(await names(`export const aAbi = ${json}\nexport const bAbi: Abi = parseAbi(${json})`)).toEqual([
    'aAbi',
    'bAbi',
  ]);
  expect(await names(`[${json},${json}]`)).toEqual(['ABI-1', 'ABI-2']);
});

test('reads signatures as each tool spells them', async () => {
  const text = `function fill( tuple(address payable to, uint[2] sums)[] calldata rows,
      Fee fee ) external returns(bool)
    struct Fee { uint16 bps; (bool, bytes) extra }
    balanceOf(address)(uint256)
    event Paid(address indexed to) anonymous
    error Late()
    constructor(uint cap) payable
    receive() external payable`;
  expect(await signatures(text)).toEqual([
    'fill((address,uint256[2])[],(uint16,(bool,bytes)))',
    'balanceOf(address)',
    'Paid(address)',
    'Late()',
    'constructor',
    'receive',
  ]);
  expect((await readAbis(text))[0]?.abi[2]).toMatchObject({ anonymous: true, inputs: [{ name: 'to', indexed: true }] });
});

test.each([
  ['', 'No ABI was found'],
  ['{"name":"till","version":"1.0.0"}', 'No ABI was found'],
  ['[]', 'is empty'],
  ['{"abi":[]}', 'is empty'],
  [`0x${'60'.repeat(50)}`, 'bytecode'],
  ['Contract source code not verified', 'not verified'],
  ['{"status":"0","message":"NOTOK","result":"Contract source code not verified"}', 'holds no ABI'],
  ['{"status":"1","result":[{"ABI":"Contract source code not verified"}]}', 'holds no ABI'],
  ['{"status":"0","message":"NOTOK","result":"Max rate limit reached"}', 'error report, not an ABI: "Max rate'],
  ['# @version 0.3.10\n@external\ndef f():\n  pass', 'vyper -f abi'],
  [json.slice(0, -1), 'cut off'],
  [json.replace('},{"name":"pay"', '}\n{"name":"pay"'), 'Line 2 has a syntax error'],
  [`const abi = [\n...other, ${json.slice(1)}`, 'Line 2 has a syntax error or code'],
  ['const abi = [{ type: "function", name: process.exit(1), inputs: [] }]', 'never run'],
  ['function a()\nfunction b(Order order)', 'Line 2: the type "Order" is unknown'],
  ['function a(address uint256)', 'expected ","'],
  ['function a() whenLive()', 'the end of the signature'],
  ['struct A { A a; }\nfunction f(A a)', 'levels of nesting'],
])('refuses %j: %s', async (text, reason) => {
  await expect(readAbis(text)).rejects.toThrow(reason);
});

test('refuses a text over its limits', async () => {
  const doubling = Array.from({ length: 30 }, (_, n) => `struct S${n} { S${n + 1} a; S${n + 1} b; }`).join('\n');
  const structs = `${doubling}\nstruct S30 { bool a; }\n`;
  for (const text of [
    ' '.repeat(MAX_ABI_TEXT + 1),
    '['.repeat(100_000),
    `function f${'('.repeat(100_000)}`,
    `${structs}function f(S0 s)`,
    `${structs}interface I { function f(S0 memory s) external; }`,
    `interface I { ${'function f() external;'.repeat(20_000)} }`,
  ]) {
    await expect(readAbis(text)).rejects.toHaveProperty('code', 'abi_too_large');
  }
}, 30_000);

describe('Solidity', { timeout: 30_000 }, () => {
  const source = `Till interface
    pragma solidity ^0.8.20;
    import {IERC20} from "./IERC20.sol";
    type Price is uint128;
    library Types { struct Order { IERC20 token; Fee[2] fees; } struct Fee { uint bps; } }
    interface IBase {
      enum Side { Buy, Sell }
      struct Fee { bool other; }
      function cap(uint old) external view returns (uint);
    }
    pragma solidity >=0.8.0 <0.9.0;
    /// The contract Till { is not in this text.
    interface ITill is IBase {
      event Filled(address indexed by);
      function cap(uint256 tier) external view override returns (uint256);
      function fill(Types.Order[] calldata orders, Side side, Price price, IBase next, Fee memory fee) external payable;
      function hook(function (uint) external callback, address payable to) external;
      receive() external payable;
    }`;

  test('resolves structs, enums, value types, contracts and inheritance', async () => {
    expect(await names(source)).toEqual(['ITill']);
    expect(await signatures(source)).toEqual([
      'Filled(address)',
      'cap(uint256)',
      'fill((address,(uint256)[2])[],uint8,uint128,address,(bool))',
      'hook(function,address)',
      'receive',
    ]);
    const [filled, cap, fill] = (await readAbis(source))[0]!.abi as AbiFunction[];
    expect(filled?.inputs).toMatchObject([{ indexed: true }]);
    expect(cap).toMatchObject({ stateMutability: 'view', inputs: [{ name: 'tier' }] });
    expect(fill?.stateMutability).toBe('payable');
    expect(fill?.inputs[1]).toMatchObject({ internalType: 'enum IBase.Side', variants: ['Buy', 'Sell'] });
  });

  test('offers unrelated interfaces apart', async () => {
    const text = 'pragma solidity 0.8.20; interface A { function a() external; } interface B { error Late(); }';
    expect(await names(text)).toEqual(['A', 'B']);
  });

  test.each([
    ['interface I { function a() external; }\ncontract C { }', /C is a whole contract.*Paste the compiled ABI/],
    ['interface I is IOther { }', 'inherits IOther, which is not in this text'],
    ['interface I { function f(Currency c) external; }', 'Currency is not declared'],
    ['interface I { function f(uint[N] memory c) external; }', 'more than a plain declaration'],
    ['interface I { }\nlibrary L { function f() internal { a = !b; } }', 'Line 2 holds more'],
    ['interface I { struct S { S[] s; } function f(S memory s) external; }', 'levels of nesting'],
    ['// I\ninterface I {\n function f() external\n function g() external;\n}', 'Line 4 is not valid Solidity'],
  ])('refuses %j: %s', async (text, reason) => {
    await expect(readAbis(text)).rejects.toThrow(reason);
  });
});

test('an entry that is not well formed is named, and not left out unseen', async () => {
  const good = { type: 'function', name: 'cap', inputs: [], outputs: [], stateMutability: 'view' };
  const bad = { ...good, name: 'pay', inputs: [{ name: 'to' }] };
  await expect(readAbis(JSON.stringify([good, bad]))).rejects.toThrow('Entry 2 of the ABI ("pay") is not well formed');
  expect((await readAbis(JSON.stringify([good, good])))[0]?.abi).toHaveLength(1);
});
