import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { type Abi, type Hex, parseAbi, slice } from 'viem';
import { SanctumError } from '../../base/error.ts';
import { cached } from '../cache.ts';
import { compileSolidity } from '../solidity.ts';
import type { Pin } from './pins.ts';
import type { EmbeddedCode, Origin } from './steps.ts';
import { fetchTarball, unpack } from './tarball.ts';

export interface Artifact {
  abi: Abi;
  bytecode: Hex;
  /** Byte offsets of each library's address, by source file and library name. */
  linkReferences?: Record<string, Record<string, { start: number }[]>>;
}

type From<Kind> = Extract<Origin, { kind: Kind }>;

/** Downloads and compiles all at once, and returns a look-up. */
export async function loadArtifacts(
  origins: Origin[],
  onProgress: (message: string) => void,
): Promise<(origin: Origin) => Artifact> {
  const packaged = origins.filter((origin) => origin.kind === 'package');
  const pins = [...new Set(packaged.map(({ pin }) => pin))];
  let fetched = 0;
  onProgress(`Fetching ${pins.length} packages and the Solidity compiler`);
  const groups = await Promise.all([
    compileOwn(origins.filter((origin) => origin.kind === 'solidity')).then((artifacts) => {
      onProgress('Compiled the stand-in contracts');
      return artifacts;
    }),
    ...origins.filter((origin) => origin.kind === 'viem').map(readFromViem),
    ...pins.map(async (pin) => {
      const artifacts = await readPackage(
        pin,
        packaged.filter((origin) => origin.pin === pin),
      );
      onProgress(`Fetched ${pin.spec} (${++fetched} of ${pins.length})`);
      return artifacts;
    }),
  ]);
  const artifacts = new Map(groups.flat());
  return (origin) => artifacts.get(keyOf(origin)) ?? missing(origin.name);
}

function keyOf(origin: Origin): string {
  return origin.kind === 'package' ? `${origin.pin.spec}/${origin.path}` : origin.name;
}

function missing(what: string): never {
  throw new SanctumError('sandbox_build_failed', `The sandbox's recipe names ${what}, which was not found.`);
}

async function compileOwn(origins: From<'solidity'>[]): Promise<[string, Artifact][]> {
  return Object.entries(await compileSolidity(Object.fromEntries(origins.map(({ file, source }) => [file, source]))));
}

/** viem carries creation code in a module that its package does not export. */
async function readFromViem({ name, constant, signatures }: From<'viem'>): Promise<[string, Artifact][]> {
  const manifest = pathToFileURL(createRequire(import.meta.url).resolve('viem/package.json'));
  const constants: Record<string, Hex> = await import(
    /* @vite-ignore */ new URL('_esm/constants/contracts.js', manifest).href
  );
  return [[name, { abi: parseAbi(signatures), bytecode: constants[constant] ?? missing(constant) }]];
}

function readPackage(pin: Pin, repeated: From<'package'>[]): Promise<[string, Artifact][]> {
  const origins = [...new Map(repeated.map((origin) => [origin.path, origin])).values()];
  const paths = new Set(origins.flatMap(({ path, embedded }) => (embedded ? [path, embedded.snapshot] : [path])));
  return cached({
    name: pin.spec.replace(/^@/, '').replace(/[@/]/g, '-'),
    inputs: origins,
    async produce() {
      const files = await unpack(await fetchTarball(pin), (path) => paths.has(path));
      const read = (path: string): Buffer => files.get(path) ?? missing(`${path} in ${pin.spec}`);
      return Promise.all(
        origins.map(async (origin): Promise<[string, Artifact]> => {
          const json = JSON.parse(read(origin.path).toString());
          const { embedded } = origin;
          if (embedded)
            return [keyOf(origin), { abi: json, bytecode: await cutOut(read(embedded.snapshot), embedded) }];
          const { abi, bytecode, linkReferences } = json;
          return [keyOf(origin), { abi, bytecode: `0x${bytecode.replace(/^0x/, '')}`, linkReferences }];
        }),
      );
    },
  });
}

async function cutOut(snapshot: Buffer, { transaction, start, length }: EmbeddedCode): Promise<Hex> {
  const [record] = (await unpack(snapshot, (path) => path.endsWith(`!transactions!${transaction}`))).values();
  const { data }: { data: string } = JSON.parse((record ?? missing(`transaction ${transaction}`)).toString());
  return slice(`0x${data}`, start, start + length);
}
