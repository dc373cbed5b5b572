import Dexie, { type Table } from 'dexie';
import type { Abi, Hex } from 'viem';
import { contractShape } from '../../contract/shape.ts';
import { schemaShape } from '../../schema/validate.ts';
import type { Settings } from '../../screens/settings.ts';
import type { View } from '../../view/open.ts';

export interface PastedAbi {
  abi: Abi;
  name?: string;
  /** Of the code that it was pasted for. After an upgrade it is kept, and no longer used. */
  fingerprint: Hex;
}

/** But for `settings`, a key is `<chain id>:<address in lower case>`. Whoever reads an `unknown` validates it. */
export const database = new Dexie('sanctum') as Dexie & {
  // What the user made. It is never dropped.
  settings: Table<Settings, 'current'>;
  abis: Table<PastedAbi, string>;
  descriptors: Table<unknown, string>;
  customs: Table<unknown, string>;
  pins: Table<unknown, string>;
  // Caches.
  views: Table<{ contract: unknown; schema: unknown; savedAt: number }, string>;
  findings: Table<unknown, string>;
  refinements: Table<unknown, string>;
  discovered: Table<unknown, string>;
};
database.version(1).stores({
  ...{ settings: '', abis: '', descriptors: '', customs: '', pins: '' },
  ...{ views: ', savedAt', findings: '', refinements: '', discovered: '' },
});

/** At about 50 kB each. */
const MAX_CACHED_VIEWS = 300;

export function loadSettings(): Promise<Settings | undefined> {
  return database.settings.get('current');
}

export async function saveSettings(settings: Settings): Promise<void> {
  await database.settings.put(settings, 'current');
  void navigator.storage?.persist();
}

export function loadAbi(key: string): Promise<PastedAbi | undefined> {
  return database.abis.get(key);
}

export async function saveAbi(key: string, pasted: PastedAbi | undefined): Promise<void> {
  await Promise.all([pasted ? database.abis.put(pasted, key) : database.abis.delete(key), database.views.delete(key)]);
  void navigator.storage?.persist();
}

/** A cached view, if there is one and it is whole. */
export async function loadView(key: string): Promise<View | undefined> {
  const stored = await database.views.get(key);
  const contract = contractShape.safeParse(stored?.contract).data;
  const schema = schemaShape.safeParse(stored?.schema).data;
  return contract && schema?.protocol_id === key ? { contract, schema } : undefined;
}

export async function saveView({ contract, schema }: View): Promise<void> {
  await database.views.put({ contract, schema, savedAt: Date.now() }, schema.protocol_id);
  await database.views.orderBy('savedAt').reverse().offset(MAX_CACHED_VIEWS).delete();
}
