// Recorded mainnet writes, typed into forms, reviewed and sent.
import { readFileSync } from 'node:fs';
import {
  type AbiFunction,
  type Address,
  concat,
  decodeFunctionData,
  formatUnits,
  type Hex,
  keccak256,
  numberToHex,
  pad,
  parseAbiItem,
} from 'viem';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startRecording } from '../../../test/recordings.ts';
import type { Draft } from '../../abi/draft.ts';
import { signatureOf } from '../../abi/signature.ts';
import { customChain } from '../../chain/chains.ts';
import { connect } from '../../chain/connection.ts';
import { ask, firstValue } from '../../chain/query.ts';
import { balanceOf } from '../../plan/approvals.ts';
import { sendPlan } from '../../plan/send.ts';
import { openView, withAbi } from '../open.ts';
import { applyFindings } from '../probe/apply.ts';
import { probeContract } from '../probe/probe.ts';
import { study } from '../study.ts';
import { readForm, replaceAt } from './fields.ts';
import { findForm } from './form.ts';
import { prepare } from './prepare.ts';

interface Call {
  timestamp: number;
  to: Address;
  call: string;
  data: Hex;
  value: string;
}
interface Write {
  snapshot: string;
  what: string;
  from: Address;
  steps: (Call | { setStorage: { address: Address; slot: Hex; value: Hex } })[];
}

const { writes } = JSON.parse(
  readFileSync(new URL('../../../../shared/mainnet/expected.json', import.meta.url), 'utf8'),
) as { writes: Write[] };
/** The recorded sender's key is public, so no plan may name it. */
const account: Address = '0x5555555555555555555555555555555555555555';

/** The slot of the same mapping, for our account. */
function ownSlot(slot: Hex, from: Address): Hex {
  const slotOf = (key: Address, index: number): Hex => keccak256(concat([pad(key), numberToHex(index, { size: 32 })]));
  return slotOf(
    account,
    [...Array(300).keys()].findIndex((index) => slotOf(from, index) === slot),
  );
}

const draftOf = (value: unknown): Draft => (Array.isArray(value) ? value.map(draftOf) : String(value));

/** These need a commitment made by the recorded sender, or an approval in Permit2. */
const LEFT_OUT = /Permit2|ENS/;

describe.each(['the node', 'the local EVM'])('simulated by %s', (simulator) => {
  test.each(writes.filter(({ what }) => !LEFT_OUT.test(what)))('$what', async ({ snapshot, from, steps }) => {
    const recording = await startRecording(snapshot);
    onTestFinished(() => recording.stop());
    const node = connect(customChain(recording.chainId, recording.url));
    const request = <Result>(method: string, ...params: unknown[]) => node.rpc.request<Result>({ method, params });
    const connection = connect(node.chain, {
      request: (args) =>
        node.rpc.request(
          args.method === 'eth_simulateV1' && simulator !== 'the node' ? { method: 'eth_absent' } : args,
        ),
    });
    await request('anvil_impersonateAccount', account);
    await request('anvil_setBalance', account, numberToHex(10n ** 22n));

    for (const step of steps) {
      if ('setStorage' in step) {
        const { address, slot, value } = step.setStorage;
        await request('anvil_setStorageAt', address, ownSlot(slot, from), value);
        continue;
      }
      // Approvals are for the plan to find.
      if (step.call.startsWith('approve(')) continue;
      const data = step.data.replaceAll(from.slice(2), account.slice(2)) as Hex;
      const fn = parseAbiItem(`function ${step.call}${step.value === '0' ? '' : ' payable'}` as string) as AbiFunction;
      const opened = await openView(connection, step.to, {
        account,
        services: {},
        amend: async (contract) =>
          contract.abi.some((item) => item.type === 'function' && signatureOf(item) === step.call)
            ? contract
            : withAbi(contract, { abi: [...contract.abi, fn], source: 'pasted' }),
      });
      const findings = await probeContract(connection, opened.contract, opened.schema);
      const view = {
        ...opened,
        schema: await study(connection, opened, [(schema) => applyFindings(schema, findings)]),
      };
      const form = findForm(view.schema, step.call)!;
      const now = BigInt(step.timestamp);
      const context = {
        chainId: recording.chainId,
        address: step.to,
        account,
        tokens: view.schema.tokens,
        native: 'ETH',
        now,
        found: {},
      };
      let drafts = [...(decodeFunctionData({ abi: [fn], data }).args ?? []), step.value]
        .slice(0, form.params.length)
        .map(draftOf);
      for (const { path, unit, draft, param } of readForm(form.params, drafts, context).fields) {
        if (typeof draft !== 'string') continue;
        if (param.role === 'minimum') drafts = replaceAt(drafts, path, '');
        else if (unit) drafts = replaceAt(drafts, path, formatUnits(BigInt(draft), unit.decimals));
      }
      const reading = readForm(form.params, drafts, context);
      expect(reading.fields.flatMap((field) => field.error ?? [])).toEqual([]);
      const submission = {
        connection,
        view,
        snapshot: opened.snapshot,
        account,
        form,
        reading,
        now,
        slippage: 50n,
        cautions: [],
      };
      const first = await prepare(submission);
      const review =
        first.offer && !first.offer.isOverTyped ? await prepare({ ...submission, approval: first.offer }) : first;
      expect(review.failure).toBeUndefined();
      expect(review.allowances.filter(({ left }) => left > 0n)).toEqual([]);
      if (reading.fields.every((field) => field.param.role !== 'minimum'))
        expect(review.plan.steps.at(-1)?.data).toBe(data);

      const tokens = review.changes.filter(({ token }) => token?.symbol !== 'ETH');
      const balances = async () =>
        (
          await ask(
            connection,
            tokens.map(({ address }) => balanceOf(account, address)),
          )
        ).answers.map((answer) => firstValue(answer) as bigint);
      const before = await balances();
      let timestamp = step.timestamp - review.plan.steps.length;
      const isMined = await sendPlan(
        connection,
        {
          account: async () => account,
          chainId: async () => recording.chainId,
          switchChain: async () => {},
          async send({ to, data, value, gas }) {
            await request('evm_setNextBlockTimestamp', ++timestamp);
            return request('eth_sendTransaction', {
              from: account,
              to,
              data,
              value: numberToHex(value),
              gas: numberToHex(gas),
            });
          },
        },
        review.plan,
        { onStatus() {} },
      );
      expect(isMined).toBe(true);
      // Interest accrues between the simulated block and the mined one.
      for (const [index, after] of (await balances()).entries())
        expect(Number(after - before[index]!) / Number(tokens[index]!.amount)).toBeCloseTo(1, 6);
    }
  });
});
