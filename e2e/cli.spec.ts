import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { sanctum } from '../test/cli.ts';
import { at, ME } from './support/chain.ts';
import { serve } from './support/fixtures.ts';

const json = async (args: string[], input?: string) => JSON.parse((await sanctum(['--json', ...args], input)).stdout);

test('sandbox serves a chain that view and schema read, refuses a busy port, and leaves nothing behind', async () => {
  const { url, child, stop } = await serve('sandbox', '--no-trader');
  const children = execFileSync('pgrep', ['-P', String(child.pid)])
    .toString()
    .trim()
    .split('\n')
    .map(Number);
  try {
    const pool = await json(['view', at.v3Pool, '--rpc', url, '--offline']);
    expect(pool.title).toBe('USDC/WETH 0.05%');
    expect(pool.fields[0]).toEqual({
      id: 'price',
      label: 'Price',
      raw: expect.stringMatching(/^(3000|2999\.99)/),
      text: '3,000.00 USDC per WETH',
    });
    expect(pool.fields).toContainEqual({
      id: 'wallet0',
      label: 'USDC in wallet',
      raw: null,
      text: '—',
      error: 'No account is connected or watched.',
    });
    expect((await sanctum(['view', at.usdc, '--rpc', url, '--account', ME])).stdout).toMatch(
      /Balance +50,000\.00 USDC/,
    );
    expect(await json(['schema', at.aavePool, '--rpc', url])).toMatchObject({
      ...{ version: 1, family: 'AaveV3Market', kind: 'lending', generation_method: 'Template' },
      contract: { chain_id: 31337, abi_source: 'sourcify', implementations: [expect.any(String)] },
    });
    expect(await json(['view', ME, '--rpc', url])).toMatchObject({ success: false, code: 'no_code' });
    expect(await json(['view', at.usdc, '--rpc', url, '--chain-id', '1'])).toMatchObject({
      success: false,
      code: 'wrong_chain',
    });

    const busy = await sanctum(['--no-open', '--port', new URL(url).port]);
    expect([busy.code, busy.stderr]).toEqual([1, expect.stringContaining('--port')]);
  } finally {
    await stop();
  }
  expect(children.length).toBeGreaterThan(0);
  for (const pid of children)
    await expect(async () => expect(() => process.kill(pid, 0)).toThrow()).toPass({ timeout: 5_000 });
});

test('schema and encode need only an ABI', async () => {
  const abi = 'function set(uint8 value)\nfunction set(int24 value)';
  const { action_forms } = await json(['schema', '--abi', '-', '--offline'], abi);
  expect(action_forms.map((form: { fn_signature: string }) => form.fn_signature)).toEqual(['set(uint8)', 'set(int24)']);
  expect(await json(['encode', '--abi', '-', '--function', 'set(int24)', '--', '-2'], abi)).toEqual({
    success: true,
    data: expect.stringMatching(/^0x.{8}f{63}e$/),
  });
});

test('wrong usage exits with 2 and a failure with 1, and no key is printed', async () => {
  for (const args of [
    ['view'],
    ['schema'],
    ['frobnicate'],
    ['view', at.usdc, '--offline'],
    ['--port', 'x'],
    ['sandbox', '--rpc', 'http://127.0.0.1:9'],
    ['view', at.usdc, '--nope'],
  ]) {
    const { code, stdout } = await sanctum([...args, '--json']);
    expect([code, JSON.parse(stdout).code]).toEqual([2, 'usage']);
  }
  const down = await sanctum(['view', at.usdc, '--rpc', 'http://127.0.0.1:9/secret-key-0123456789']);
  expect(down).toEqual({ code: 1, stdout: '', stderr: 'sanctum: The RPC endpoint could not be reached.\n' });
});

test('help names the flags of the default command, and a mistyped command is named', async () => {
  expect((await sanctum(['--help'])).stdout).toMatch(/--port <number>.*--no-open/s);
  expect((await sanctum(['veiw', at.usdc])).stderr).toContain('"veiw" is not a command');
});

test('a long output reaches a slow reader whole, and a reader may stop early', () => {
  const input = Array.from({ length: 500 }, (_, index) => `function set${index}(uint256 value)`).join('\n');
  const piped = (reader: string): string =>
    execFileSync('bash', ['-o', 'pipefail', '-c', `node dist/cli/sanctum.js schema --abi - | ${reader}`], {
      input,
    }).toString();
  expect(JSON.parse(piped('(sleep 1; cat)')).action_forms).toHaveLength(500);
  expect(piped('head -c 1')).toBe('{');
});

test('the linter refuses an import from a row above', () => {
  const folder = 'src/chain/lint-probe';
  mkdirSync(folder);
  try {
    writeFileSync(`${folder}/upward.ts`, "export { study } from '../../view/study.ts';\n");
    expect(() => execFileSync('npx', ['biome', 'lint', folder], { stdio: 'pipe' })).toThrow(
      /imports only from the rows below/,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
});
