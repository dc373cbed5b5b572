import type { Connection } from '../../chain/connection.ts';
import { SANDBOX_CHAIN_ID } from '../../chain/sandbox.ts';
import type { FindStorage } from '../../discovery/discovery.ts';
import type { WireHeader } from '../../discovery/wire.ts';
import type { View } from '../../view/open.ts';
import { database, loadAbi, saveView } from './database.ts';

/** Records are copied on the main thread, so they move a few at a time. */
const PAGE = 200;

export function findStorage({ chain, rpc }: Connection): FindStorage {
  const { discovered } = database;
  const prefix = `${chain.id}:`;
  const stored = (after = prefix) => discovered.where(':id').between(after, `${chain.id};`, false);

  /** Each start of the sandbox is a new chain under the same id. */
  async function forgetEarlierSandbox(): Promise<void> {
    const { hash } = await rpc.request<WireHeader>({ method: 'eth_getBlockByNumber', params: ['0x0', false] });
    if ((await discovered.get('sandbox')) === hash) return;
    await stored().delete();
    await discovered.put(hash, 'sandbox');
  }

  return {
    async load() {
      if (chain.id === SANDBOX_CHAIN_ID) await forgetEarlierSandbox();
      const records: unknown[] = [];
      for (let keys = await stored().limit(PAGE).primaryKeys(); keys.length > 0; ) {
        records.push(...(await discovered.bulkGet(keys)));
        keys = await stored(keys.at(-1)).limit(PAGE).primaryKeys();
      }
      return records;
    },
    async save(changed, dropped) {
      for (let start = 0; start < Math.max(changed.length, dropped.length); start += PAGE) {
        const page = changed.slice(start, start + PAGE);
        await discovered.bulkDelete(dropped.slice(start, start + PAGE).map((address) => prefix + address));
        await discovered.bulkPut(
          page,
          page.map((find) => prefix + find.address),
        );
      }
    },
  };
}

/** A view made in the background knows nothing of a pasted ABI, and must not replace the one that does. */
export async function cacheView(view: View): Promise<void> {
  if (!view.contract.isProvisional && !(await loadAbi(view.schema.protocol_id))) await saveView(view);
}
