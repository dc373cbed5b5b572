// Decides when a model is asked about a contract, and remembers what it said.
import { keccak256, stringToBytes } from 'viem';
import * as z from 'zod/mini';
import { SanctumError } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import { askModel } from '../../llm/client.ts';
import type { Model } from '../../llm/model.ts';
import type { OpenedView, View } from '../open.ts';
import { type Delta, deltaShape, parseDelta } from './delta.ts';
import { promptFor } from './prompt.ts';
import { type Priority, RefinementQueue } from './queue.ts';

export interface Refinement {
  stamp: string;
  /** Missing after a bad reply, which is remembered so that it is not paid for again. */
  delta?: Delta;
  savedAt: number;
}

export interface RefinerOptions {
  model(): Model | undefined;
  load(key: string): Promise<unknown>;
  save(key: string, refinement: Refinement): Promise<unknown>;
  /** The view with values that were read as nobody, which are the only ones that a model may see. */
  withoutAccount(view: OpenedView): Promise<OpenedView>;
  /** Only for a view that is open. */
  onFailure(error: unknown): void;
}

const BAD_REPLY_KEPT_MS = 24 * 3_600_000;
/** A list fixes the order of the keys, which differs between a fresh ABI and a cached one. */
const ABI_KEYS = ['type', 'name', 'inputs', 'outputs', 'components', 'stateMutability'];

const refinementShape = z.object({ stamp: z.string(), delta: z.optional(deltaShape), savedAt: z.number() });

/** Changes with the code, the ABI or the model, and not with the key or the endpoint. */
export function stampOf({ contract }: View, { provider, name }: Model): string {
  return keccak256(stringToBytes(JSON.stringify([contract.fingerprint, contract.abi, provider, name], ABI_KEYS)));
}

/** What was stored, if it is whole and still holds. */
export function readRefinement(stored: unknown, stamp: string): Refinement | undefined {
  const found = refinementShape.safeParse(stored).data;
  return found?.stamp === stamp && (found.delta || Date.now() - found.savedAt < BAD_REPLY_KEPT_MS) ? found : undefined;
}

export class Refiner {
  readonly #options: RefinerOptions;
  readonly #queue = new RefinementQueue();
  /** The latest question for each contract, so that a failure is repeated only by a reload or a change of setting. */
  readonly #asked = new Map<string, string>();

  constructor(options: RefinerOptions) {
    this.#options = options;
  }

  /** Queues the contract's one call, unless it has been made. The outcome goes to `save`. */
  async request(view: OpenedView, priority: Priority): Promise<void> {
    const model = this.#options.model();
    if (!model || !isWorthAsking(view)) return;
    const key = view.schema.protocol_id;
    if (readRefinement(await this.#options.load(key), stampOf(view, model))) return;
    if (this.#asked.get(key) === questionId(view, model)) return;
    this.#queue.add(key, priority, () => {
      this.#ask(view).catch((error) => priority === 'open' && this.#options.onFailure(error));
    });
  }

  async #ask(view: OpenedView): Promise<void> {
    // The setting may have changed while the job waited.
    const model = this.#options.model();
    const key = view.schema.protocol_id;
    if (!model || this.#asked.get(key) === questionId(view, model)) return;
    const id = questionId(view, model);
    this.#asked.set(key, id);
    const save = async (delta?: Delta): Promise<void> => {
      // A slow answer must not replace that to a later question.
      if (this.#asked.get(key) !== id) return;
      await this.#options.save(key, { stamp: stampOf(view, model), delta, savedAt: Date.now() });
    };
    try {
      await save(parseDelta(await askModel(model, promptFor(await this.#options.withoutAccount(view)))));
    } catch (error) {
      if (error instanceof SanctumError && error.code === 'model_bad_reply') await save();
      throw error;
    }
  }
}

function questionId(view: View, model: Model): string {
  return JSON.stringify([stampOf(view, model), model.url, model.key]);
}

/** Not with an ABI that is about to be replaced or came from a link, and not about the user's own account. */
function isWorthAsking({ contract, snapshot }: OpenedView): boolean {
  return !contract.isProvisional && contract.abiSource !== 'link' && !sameAddress(contract.address, snapshot.account);
}
