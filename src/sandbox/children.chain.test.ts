import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';

const COMMAND = new URL('../cli/commands/sandbox.ts', import.meta.url).href;
const SCRIPT = `
  import { runSandbox } from ${JSON.stringify(COMMAND)};
  process.on('SIGUSR2', () => { throw new Error('a bug'); });
  await runSandbox({ port: 0, trader: true });
`;

/** Live processes only: one that has ended may stay listed until it is reaped. */
function processes(): { pid: number; parent: number; command: string }[] {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,comm='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => state && !state.startsWith('Z'))
    .map(([pid, parent, , ...command]) => ({ pid: Number(pid), parent: Number(parent), command: command.join(' ') }));
}

async function startCommand() {
  const command = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', SCRIPT]);
  onTestFinished(() => void command.kill('SIGKILL'));
  const errors = text(command.stderr);
  const exited = once(command, 'exit');
  const url = String(await once(command.stdout, 'data')).trim();
  const anvil = processes().find((each) => each.parent === command.pid && each.command.endsWith('anvil'))!;
  return { command, errors, exited, url, anvil };
}

describe.skipIf(process.platform === 'win32')('the sandbox command', { timeout: 180_000 }, () => {
  test.each([
    ['SIGINT', 0],
    ['SIGTERM', 0],
    ['SIGHUP', 0],
    ['SIGUSR2', 1],
    ['SIGKILL', null],
  ] as const)('serves JSON-RPC until %s, and leaves no anvil', async (signal, exitCode) => {
    const { command, exited, url, anvil } = await startCommand();
    const reply = await fetch(url, { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"eth_chainId"}' });
    expect(await reply.json()).toMatchObject({ result: '0x7a69' });
    command.kill(signal);
    expect((await exited)[0]).toBe(exitCode);
    await expect.poll(() => processes().some(({ pid }) => pid === anvil.pid), { timeout: 5_000 }).toBe(false);
  });

  test('says so and exits if anvil dies', async () => {
    const { errors, exited, anvil } = await startCommand();
    process.kill(anvil.pid, 'SIGKILL');
    expect((await exited)[0]).toBe(1);
    expect(await errors).toContain('Anvil stopped unexpectedly.');
  });
});
