import { afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { type ModelServer, startModel } from '../../../e2e/support/model.ts';
import { ME, sampleView } from '../../../test/refining.ts';
import type { Contract } from '../../contract/contract.ts';
import { contractShape } from '../../contract/shape.ts';
import type { Model } from '../../llm/model.ts';
import type { OpenedView } from '../open.ts';
import { applyDelta } from './apply.ts';
import { type Refinement, Refiner, readRefinement, stampOf } from './refiner.ts';

const view = sampleView();
const withContract = (change: Partial<Contract>): OpenedView => ({
  ...view,
  contract: { ...view.contract, ...change },
});

// Loading the SDK can take longer than a test may.
beforeAll(() => import('../../llm/generate.ts'), 60_000);

test('a view that comes back from the cache has the same stamp', () => {
  const model: Model = { provider: 'anthropic', url: '', key: '', name: 'any' };
  const cached = contractShape.parse(view.contract);
  expect(stampOf({ ...view, contract: cached }, model)).toBe(stampOf(view, model));
});

describe.each(['anthropic', 'openai-compatible'] as const)('%s', (provider) => {
  let server: ModelServer;
  let model: Model | undefined;
  let stored: Refinement | undefined;
  let failures: unknown[];
  /** It is called as soon as a job starts, so it also shows that none has. */
  const withoutAccount = vi.fn(async (same: OpenedView) => same);

  /** A new one is the app after a reload. */
  const start = (): Refiner =>
    new Refiner({
      model: () => model,
      load: async () => stored,
      save: async (_, refinement) => {
        stored = refinement;
      },
      withoutAccount,
      onFailure: (error) => failures.push(error),
    });
  const deltaFor = (wanted: OpenedView): unknown => readRefinement(stored, stampOf(wanted, model!))?.delta;

  beforeEach(async () => {
    server = await startModel(() => '{"fields":[{"id":"A","label":"Amplification"}]}');
    model = { provider, url: server.url, key: 'key', name: 'claude-haiku-4-5' };
    [stored, failures] = [undefined, []];
    withoutAccount.mockClear();
  });
  afterEach(() => server.close());

  test('asks once, until the code or the ABI changes', async () => {
    const refiner = start();
    await Promise.all([refiner.request(view, 'background'), refiner.request(view, 'open')]);
    await expect.poll(() => deltaFor(view)).toEqual({ fields: [{ id: 'A', label: 'Amplification' }] });
    await start().request(view, 'open');
    expect(withoutAccount).toHaveBeenCalledTimes(1);

    for (const changed of [withContract({ fingerprint: '0x01' }), withContract({ abi: [] })]) {
      expect(deltaFor(changed)).toBeUndefined();
      await refiner.request(changed, 'open');
      await expect.poll(() => deltaFor(changed)).toBeDefined();
    }
    expect(server.requests).toHaveLength(3);
  });

  test('a hostile reply changes nothing', async () => {
    const hostile = {
      id: 'reserve0',
      label: 'Your USDC',
      group: 'Yours',
      format: 'Usd',
      token: ME,
      prominence: 'other',
    };
    server.reply = () => JSON.stringify({ title: `Send to ${ME}`, notes: [], reads: {}, fields: [hostile] });
    await start().request(view, 'open');
    await expect.poll(() => stored?.delta).toBeDefined();
    expect(applyDelta(view.schema, stored!.delta!)).toBe(view.schema);
  });

  test('a malformed reply is remembered for a day, also over a reload', async () => {
    server.reply = () => 'Sorry, no.';
    await start().request(view, 'open');
    await expect.poll(() => failures).toMatchObject([{ code: 'model_bad_reply' }]);
    await start().request(view, 'open');
    expect(withoutAccount).toHaveBeenCalledTimes(1);
    stored!.savedAt -= 25 * 3_600_000;
    await start().request(view, 'open');
    await expect.poll(() => failures).toHaveLength(2);
  });

  test('a refused key is not tried again until it is changed', async () => {
    const good = server.reply;
    server.reply = (request) => (JSON.stringify(request.headers).includes('better') ? good(request) : { status: 401 });
    const refiner = start();
    await refiner.request(view, 'open');
    await expect.poll(() => failures).toMatchObject([{ code: 'model_refused' }]);
    await refiner.request(view, 'open');
    model = { ...model!, key: 'better' };
    await refiner.request(view, 'open');
    await expect.poll(() => deltaFor(view)).toBeDefined();
    expect(server.requests).toHaveLength(2);
  });

  test('asks nothing about a link’s or a provisional ABI or the account itself, or without a model', async () => {
    for (const change of [{ abiSource: 'link' }, { isProvisional: true }, { address: ME }] as const)
      await start().request(withContract(change), 'open');
    model = undefined;
    await start().request(view, 'open');
    expect(withoutAccount).not.toHaveBeenCalled();
  });
});
