import Dexie, { type Table } from 'dexie';
import type { Abi, Hex } from 'viem';
import { contractShape } from '../contract/shape.ts';
import { schemaShape } from '../schema/validate.ts';
import type { Settings } from '../screens/settings.ts';
import type { View } from '../view/open.ts';

export interface PastedAbi {
  abi: Abi;
  name?: string;
  /** Of the code that it was pasted for. After an upgrade it is kept, and no longer used. */
  fingerprint: Hex;
}

/** Keys of `abis` and `views` are `<chain id>:<address in lower case>`. Only `views` may be dropped. */
const database = new Dexie('sanctum') as Dexie & {
  settings: Table<Settings, 'current'>;
  abis: Table<PastedAbi, string>;
  views: Table<{ contract: unknown; schema: unknown; savedAt: number }, string>;
};
database.version(1).stores({ settings: '', abis: '', views: ', savedAt' });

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
