import type { Address } from 'viem';
import { SANDBOX_WALLET } from '../../src/chain/sandbox.ts';
import type { PrintedView } from '../../src/cli/commands/view.ts';
import type { ViewSchema } from '../../src/schema/schema.ts';
import { sanctum } from './command.ts';
import { onScreen, type Sight } from './screen.ts';

/** The screen shortens dollars in millions and the amounts in tables, so those cannot be compared as text. */
const SHORTENED = /^\$\d+(,\d{3}){2}/;

/** The figures of a contract's Overview, as the command line reads them from the same block. */
export async function overviewOf(rpc: string, address: Address): Promise<Sight> {
  const [{ fields }, schema]: [PrintedView, ViewSchema] = await Promise.all([
    sanctum('view', address, '--json', '--rpc', rpc, '--account', SANDBOX_WALLET).then(JSON.parse),
    sanctum('schema', address, '--rpc', rpc).then(JSON.parse),
  ]);
  const prominences = new Map(schema.display_fields.map(({ id, prominence }) => [id, prominence]));
  const shown = fields.filter(({ id, text }) =>
    prominences.has(id) ? prominences.get(id) !== 'other' : text.endsWith('%'),
  );
  const failed = shown.find(({ error }) => error);
  if (failed) throw new Error(`${failed.label} of ${address} cannot be read: ${failed.error}`);
  const figures = shown.map(({ text }) => text).filter((text) => /^\$?\d(?!x)/.test(text) && !SHORTENED.test(text));
  if (figures.length < 2) throw new Error(`${address} has too few figures to check a page by.`);
  return onScreen('Live #', ...figures);
}
