import { selectorOf, signatureOf } from '../../abi/signature.ts';
import { SanctumError } from '../../base/error.ts';
import type { Connection } from '../../chain/connection.ts';
import { exact } from '../../schema/decimal.ts';
import { neutralise, pad, widthOf } from '../../terminal/cells/glyphs.ts';
import { type PrintedField, printFields } from '../../view/live/figures.ts';
import { type OpenedView, openView, withAbi } from '../../view/open.ts';
import { readAbiFile } from '../abi-file.ts';
import { type NetworkOptions, openNetwork } from '../connect.ts';

export interface ViewOptions extends NetworkOptions {
  abi?: string;
  contract?: string;
  account?: string;
}

export interface PrintedView {
  title: string;
  chain_id: number;
  block: string;
  fields: PrintedField[];
  notes: string[];
}

export async function openTarget(
  target: string,
  options: ViewOptions,
): Promise<OpenedView & { connection: Connection }> {
  if (options.contract && !options.abi)
    throw new SanctumError('usage', '--contract chooses from the file given with --abi.');
  const given = options.abi === undefined ? undefined : await readAbiFile(options.abi, options.contract);
  const { connection, services, resolve } = await openNetwork(options);
  const [address, account] = await Promise.all([
    resolve(target),
    options.account === undefined ? undefined : resolve(options.account),
  ]);
  const opened = await openView(connection, address, {
    account,
    services: given ? {} : services,
    hasAbi: given !== undefined,
    hints: given?.abi.flatMap((item) => (item.type === 'function' ? selectorOf(signatureOf(item)) : [])),
    amend: given && (async (contract) => withAbi(contract, { ...given, source: 'pasted' })),
  });
  return { ...opened, connection };
}

export async function view(target: string, options: ViewOptions): Promise<PrintedView> {
  const { contract, schema, snapshot, connection } = await openTarget(target, options);
  return {
    title: schema.title,
    chain_id: contract.chainId,
    block: String(snapshot.block.number),
    fields: printFields(schema, snapshot.answers, connection.chain.native),
    notes: [...schema.notes, ...contract.notes],
  };
}

export function viewText({ title, block, chain_id, fields, notes }: PrintedView): string {
  const width = Math.min(44, Math.max(0, ...fields.map((field) => widthOf(field.label))));
  const rows = fields.map(({ label, text, error }) => `  ${pad(label, width)}  ${text}${error ? `  (${error})` : ''}`);
  const lines = [
    `⌈ ${title} ⌋  chain ${chain_id}, block ${exact(BigInt(block), 0)}`,
    '',
    ...rows,
    ...notes.flatMap((note) => ['', `! ${note}`]),
  ];
  return lines.map(neutralise).join('\n');
}
