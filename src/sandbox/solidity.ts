import { once } from 'node:events';
import { posix } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Abi, Hex } from 'viem';
import { SanctumError } from '../base/error.ts';
import { PINS, type Pin } from './build/pins.ts';
import { fetchTarball, unpack } from './build/tarball.ts';
import { cached } from './cache.ts';

export interface CompiledContract {
  abi: Abi;
  bytecode: Hex;
  deployedBytecode: Hex;
}

type Sources = Record<string, string>;
type SolcContract = { abi: Abi; evm: Record<'bytecode' | 'deployedBytecode', { object: string }> };

interface SolcOutput {
  errors?: { severity: string; formattedMessage: string }[];
  contracts?: Record<string, Record<string, SolcContract>>;
}

const OPENZEPPELIN = '@openzeppelin/contracts/';
const OUTPUTS = ['abi', 'evm.bytecode.object', 'evm.deployedBytecode.object'];

/** Everything besides the sources that decides what comes out. */
export const COMPILER = {
  pins: [PINS.solc, PINS.openZeppelin],
  settings: { optimizer: { enabled: true, runs: 200 }, evmVersion: 'cancun' },
};

/** The compiler blocks its thread for seconds and never frees its memory, so it gets a thread of its own. */
const WORKER = `
  const { parentPort, workerData } = require('node:worker_threads');
  const solc = { exports: {} };
  new Function('module', 'require', '__dirname', workerData.compiler)(solc, require, '.');
  const compile = solc.exports.cwrap('solidity_compile', 'string', ['string', 'number', 'number']);
  parentPort.postMessage(compile(workerData.input, 0, 0));
`;

/**
 * Compiles sources, keyed by file name, and returns their contracts by name. They may import each other and
 * `@openzeppelin/contracts/…`.
 */
export function compileSolidity(sources: Sources): Promise<Record<string, CompiledContract>> {
  return cached({ name: 'solidity', inputs: [COMPILER, sources], produce: () => compile(sources) });
}

async function compile(sources: Sources): Promise<Record<string, CompiledContract>> {
  const [solc, openZeppelin] = await Promise.all([
    packageTexts('solc', PINS.solc, 'soljson.js'),
    packageTexts('openzeppelin', PINS.openZeppelin, '.sol'),
  ]);
  const files = Object.entries(withImports(sources, openZeppelin));
  const input = JSON.stringify({
    language: 'Solidity',
    sources: Object.fromEntries(files.map(([file, content]) => [file, { content }])),
    settings: {
      ...COMPILER.settings,
      outputSelection: Object.fromEntries(Object.keys(sources).map((file) => [file, { '*': OUTPUTS }])),
    },
  });

  const worker = new Worker(WORKER, { eval: true, execArgv: [], workerData: { compiler: solc['soljson.js'], input } });
  const [json] = await once(worker, 'message').finally(() => worker.terminate());
  const { errors = [], contracts = {} }: SolcOutput = JSON.parse(json);
  const failures = errors.filter(({ severity }) => severity === 'error').map((error) => error.formattedMessage);
  if (failures.length > 0) throw new SanctumError('compile_failed', failures.join('').trim());

  return Object.fromEntries(
    Object.values(contracts)
      .flatMap((file) => Object.entries(file))
      .map(([name, { abi, evm }]) => [
        name,
        { abi, bytecode: `0x${evm.bytecode.object}`, deployedBytecode: `0x${evm.deployedBytecode.object}` },
      ]),
  );
}

function packageTexts(name: string, pin: Pin, ending: string): Promise<Sources> {
  return cached({
    name,
    inputs: [pin, ending],
    async produce() {
      const files = await unpack(await fetchTarball(pin), (path) => path.endsWith(ending));
      return Object.fromEntries([...files].map(([path, content]) => [path, content.toString()]));
    },
  });
}

/** Adds the OpenZeppelin files that the sources reach. An import that is not found is left for solc to report. */
function withImports(sources: Sources, openZeppelin: Sources): Sources {
  const reached = new Map(Object.entries(sources));
  for (const [file, content] of reached) {
    for (const [, target = ''] of content.matchAll(/\bimport\b[^;"']*["']([^"'\n]+\.sol)["']/g)) {
      const path = target.startsWith('.') ? posix.join(posix.dirname(file), target) : target;
      const library = path.startsWith(OPENZEPPELIN) ? openZeppelin[path.slice(OPENZEPPELIN.length)] : undefined;
      if (library !== undefined && !reached.has(path)) reached.set(path, library);
    }
  }
  return Object.fromEntries(reached);
}
