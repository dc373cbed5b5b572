import type { Address } from 'viem';
import type { SanctumError } from '../../base/error.ts';
import type { Services } from '../contract.ts';
import type { Verified } from './http.ts';
import { askSourcify } from './sourcify.ts';

/** A late answer is still wanted for this long. */
const GIVE_UP_MS = 30_000;
/** After one answer has been late, the next get this share of the grace, so that waits do not add up. */
const SHARE_AFTER_DELAY = 0.3;

interface Question {
  /** Settles with the answer, or with nothing when the grace is over. */
  timely: Promise<unknown>;
  final: Promise<unknown>;
  answer?: unknown;
  /** Set when the answer is late, or will not come. */
  note?: string;
}

/** One resolution's dealings with outside services. Each question is asked once, and asking again gives a late answer. */
export interface Inquiry {
  services: Services;
  ask<Answer>(
    service: string,
    subject: string,
    request: (signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | undefined>;
  verified(address: Address): Promise<Verified | undefined>;
  /** Why answers are missing. */
  notes(): string[];
  /** Whether a late answer has come since this was last called. */
  takeNews(): boolean;
  /** Waits for every question asked so far. */
  settled(): Promise<unknown>;
  /** Drops the requests that are still open. */
  close(): void;
}

export function openInquiry(services: Services, chainId: number, graceMs: number): Inquiry {
  const questions = new Map<string, Question>();
  const closing = new AbortController();
  let patienceMs = graceMs;
  let hasNews = false;

  const ask: Inquiry['ask'] = async (service, subject, request) => {
    const key = service + subject.toLowerCase();
    const question = questions.get(key) ?? start(service, request);
    questions.set(key, question);
    await question.timely;
    return question.answer as never;
  };

  function start(service: string, request: (signal: AbortSignal) => Promise<unknown>): Question {
    const own = new AbortController();
    const giveUp = setTimeout(() => own.abort(), GIVE_UP_MS);
    const final = request(AbortSignal.any([closing.signal, own.signal]))
      .then(
        (answer) => {
          hasNews ||= !!question.note;
          Object.assign(question, { answer, note: undefined });
        },
        (error: SanctumError) => {
          question.note = error?.code === 'etherscan_refused' ? error.message : `${service} gave no usable answer.`;
        },
      )
      .finally(() => clearTimeout(giveUp));
    const timely = new Promise<void>((resolve) => {
      const timer = setTimeout(() => {
        patienceMs = graceMs * SHARE_AFTER_DELAY;
        question.note = `${service} did not answer in time.`;
        resolve();
      }, patienceMs);
      final.then(() => resolve(clearTimeout(timer)));
    });
    const question: Question = { timely, final };
    return question;
  }

  async function verified(address: Address): Promise<Verified | undefined> {
    const { sourcify, etherscan } = services;
    const first = sourcify && (await ask('Sourcify', address, (stop) => askSourcify(sourcify, chainId, address, stop)));
    if (first || !etherscan?.key || closing.signal.aborted) return first || undefined;
    return ask('Etherscan', address, async (stop) =>
      (await import('./etherscan.ts')).askEtherscan(etherscan, chainId, address, stop),
    );
  }

  return {
    services,
    ask,
    verified,
    notes: () => [...new Set([...questions.values()].flatMap((question) => question.note ?? []))],
    takeNews() {
      const had = hasNews;
      hasNews = false;
      return had;
    },
    settled: () => Promise.all([...questions.values()].map((question) => question.final)),
    close: () => closing.abort(),
  };
}
