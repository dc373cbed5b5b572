import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Abi, encodeFunctionData } from 'viem';
import { SANDBOX_WALLET } from '../../src/chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../src/chain/sandbox-contracts.ts';
import { SANDBOX_PATH } from '../../src/server/static.ts';
import { syntheticAbi, verifiedAbi } from '../support/abis.ts';
import { node, sanctum, withSandbox } from '../support/command.ts';
import { median, medianOf, repeat } from '../support/statistics.ts';
import { ms, printTable, type Row } from '../support/table.ts';

interface Sample {
  label: string;
  abi: Abi;
  call: { functionName: string; args: unknown[] };
}

interface Command {
  name: string;
  run(): Promise<string>;
  /** A run that does not print this is not counted. */
  prints: string;
}

const PAIR = SANDBOX_CONTRACTS.v2Pair.address;
const PRICE = '3,000.00 USDC per WETH';

/** Whole processes, from start to exit, against a bare Node. */
export async function cli(): Promise<void> {
  const directory = await mkdtemp(join(tmpdir(), 'sanctum-bench-'));
  const times = await withSandbox({}, async (url) =>
    timeInTurn(await commandsFor(`${url}${SANDBOX_PATH}/rpc`, directory)),
  ).finally(() => rm(directory, { recursive: true }));
  times.set('Sandbox warm start', await timeStart(true));
  times.set('Sandbox warm start, --no-trader', await timeStart(false));

  const [bare = 0] = times.values();
  const rows = [...times].map(([name, time], index): Row => [name, ms(time), index > 0 ? ms(time - bare) : '']);
  printTable('Commands (no delay on requests)', ['', 'Time', 'Over bare Node'], rows);
}

async function commandsFor(rpc: string, directory: string): Promise<Command[]> {
  const view = (...flags: string[]): Promise<string> => sanctum('view', PAIR, '--rpc', rpc, ...flags);
  const commands: Command[] = [
    { name: 'node -e 0', run: () => node('-e', '0'), prints: '' },
    { name: 'view, V2 pair by its address', run: view, prints: PRICE },
  ];
  for (const { label, abi, call } of samplesOf(await verifiedAbi(rpc, PAIR))) {
    const file = join(directory, `${call.functionName}.json`);
    await writeFile(file, JSON.stringify(abi));
    commands.push(
      { name: `view --abi, ${label}`, run: () => view('--abi', file), prints: PRICE },
      { name: `schema --abi, ${label}`, run: () => sanctum('schema', '--abi', file), prints: `"${call.functionName}"` },
      {
        name: `encode, ${label}`,
        run: () => sanctum('encode', '--abi', file, '--function', call.functionName, '--', ...call.args.map(String)),
        prints: encodeFunctionData({ abi, ...call }),
      },
    );
  }
  return commands;
}

/** The large ABI holds the pair's, so that `view` has the same price to show. Its other getters revert. */
function samplesOf(pair: Abi): Sample[] {
  const count = pair.filter(({ type }) => type === 'function').length;
  return [
    { label: `${count} functions`, abi: pair, call: { functionName: 'transfer', args: [SANDBOX_WALLET, 1n] } },
    {
      label: '2,000 functions',
      abi: [...pair, ...syntheticAbi(2_000).slice(count)],
      call: { functionName: 'deposit499', args: [PAIR, 1n, SANDBOX_WALLET] },
    },
  ];
}

/** Taking turns spreads any other load on the machine over all the commands. */
async function timeInTurn(commands: readonly Command[]): Promise<Map<string, number>> {
  const rounds = await repeat(async () => {
    const round: Record<string, number> = {};
    for (const { name, run, prints } of commands) {
      const began = performance.now();
      if (!(await run()).includes(prints)) throw new Error(`${name} did not print ${prints}.`);
      round[name] = performance.now() - began;
    }
    return round;
  });
  return new Map(commands.map(({ name }) => [name, medianOf(rounds, name)]));
}

/** Until it prints its address, which it does once the chain is ready. */
async function timeStart(trader: boolean): Promise<number> {
  const times = await repeat(() => {
    const began = performance.now();
    return withSandbox({ trader }, async () => performance.now() - began);
  });
  return median(times);
}
