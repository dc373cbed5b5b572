import { getAddress, type Hex, pad, toEventSelector } from 'viem';
import { expect, test } from 'vitest';
import { ETHEREUM } from '../chain/chains.ts';
import { connect } from '../chain/connection.ts';
import { NATIVE } from '../evm/simulation.ts';
import { simulate } from './simulate.ts';
import { transfersOf } from './transfers.ts';

const [from, to] = [`0x${'11'.repeat(20)}`, `0x${'22'.repeat(20)}`] as const;
const SYSTEM = `0x${'f'.repeat(39)}e`;

async function resultOf(call: object) {
  const reply = [{ calls: [{ status: '0x1', returnData: '0x', gasUsed: '0x5208', ...call }] }];
  const [result] = await simulate(connect(ETHEREUM, { request: async () => reply as never }), [
    { from, to, data: '0x' },
  ]);
  return result!;
}

test.each([[[NATIVE]], [[SYSTEM]], [[NATIVE, SYSTEM]]])('ether logged from %j leaves once', async (emitters) => {
  const topics: Hex[] = [toEventSelector('Transfer(address,address,uint256)'), pad(from), pad(to)];
  const { logs } = await resultOf({ logs: emitters.map((address) => ({ address, topics, data: pad('0x07') })) });
  expect([...transfersOf(logs, from).net]).toEqual([[getAddress(NATIVE), -7n]]);
});

test("Geth's revert and halt are read, and so is a null list of logs", async () => {
  const reverted = { status: '0x0', logs: null, error: { code: 3, message: 'execution reverted', data: '0x12345678' } };
  expect(await resultOf(reverted)).toEqual({ ok: false, data: '0x12345678', gasUsed: 21_000n, logs: [] });
  const halted = { status: '0x0', logs: [], error: { code: -32015, message: 'out of gas' } };
  expect(await resultOf(halted)).toMatchObject({ ok: false, data: '0x', halt: 'out of gas' });
});
