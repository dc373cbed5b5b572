import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Abi } from 'viem';
import { onTestFinished } from 'vitest';
import { customChain } from '../src/chain/chains.ts';
import { connect } from '../src/chain/connection.ts';
import type { Contract } from '../src/contract/contract.ts';
import { ContractScreen } from '../src/screens/contract/contract-screen.tsx';
import { type Place, type Session, SessionContext } from '../src/screens/session.ts';
import { listen } from '../src/terminal/host/input.ts';
import { Stage } from '../src/terminal/host/stage.ts';
import { StageContext } from '../src/terminal/primitives.tsx';
import { viewOf } from '../src/view/open.ts';
import { study } from '../src/view/study.ts';

const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Paints components into cells, with no xterm. The test file must run under happy-dom. */
export async function mount(node: ReactNode, columns: number, rows: number) {
  const element = document.body.appendChild(document.createElement('div'));
  const output: string[] = [];
  const stage = new Stage(element, { columns, rows }, (text) => output.push(text));
  const root = createRoot(element);
  const unmount = () => {
    root.unmount();
    element.remove();
    // React's development build records every render, and Node keeps the records.
    performance.clearMeasures();
  };
  const render = async (next: ReactNode) => {
    flushSync(() => root.render(<StageContext value={stage}>{next}</StageContext>));
    await settle();
  };
  onTestFinished(unmount);
  await render(node);
  stage.state.setState({ isCalm: true });
  await settle();
  return {
    render,
    output,
    element,
    /** Without the specks of the noise floor. */
    lines: () => stage.buffer!.lines().map((line) => line.replace(/^([ │]*)[·∙]([ │]*)$/, '$1 $2').trimEnd()),
    listen: () => listen(stage, { cell: () => ({ width: 1, height: 1, left: 0, top: 0 }), selection: () => '' }),
    async press(...keys: string[]) {
      for (const key of keys) {
        dispatchEvent(new KeyboardEvent('keydown', { key }));
        await settle();
      }
    },
    unmount,
  };
}

/** The screen of an ABI on a chain that answers every read with the same large words, to fill each field. */
export async function screenOf(abi: Abi) {
  const word = `${'0'.repeat(40)}${'7e'.repeat(12)}`;
  const rpc = { request: async () => [] as never };
  const block = { number: 1_234n, timestamp: 1_800_000_000n };
  const read = async (calls: readonly unknown[]) => ({
    block,
    outcomes: calls.map(() => ({ ok: true, data: `0x${word.repeat(24)}` as const })),
  });
  const connection = { ...connect(customChain(5, 'http://127.0.0.1'), rpc), read };
  const account = `0x${'11'.repeat(20)}` as const;
  const hash = `0x${'00'.repeat(32)}` as const;
  const contract: Contract = {
    ...{
      chainId: 5,
      address: `0x${'22'.repeat(20)}`,
      abi,
      abiSource: 'sourcify',
      guesses: {},
      codeHash: hash,
      fingerprint: hash,
    },
    ...{ hops: [], pointers: [], isDelegatedAccount: false, notes: [], isProvisional: false },
  };
  const opened = await viewOf(connection, contract, account);
  const layers = { base: opened, schema: await study(connection, opened), isStudied: true };
  const session = { connection, account, slippage: '0.5' } as Session;
  const at = (place: Place) => (
    <SessionContext value={session}>
      <ContractScreen {...{ opened, layers, place }} onMove={() => {}} onDrift={() => {}} />
    </SessionContext>
  );
  return { schema: layers.schema, at };
}
