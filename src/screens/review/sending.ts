import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../base/error.ts';
import type { Contract } from '../../contract/contract.ts';
import { hasDrifted } from '../../contract/drift.ts';
import type { Plan } from '../../plan/plan.ts';
import { type StepStatus, sendPlan } from '../../plan/send.ts';
import { toast } from '../../terminal/widgets/toasts.tsx';
import { useView } from '../live/live.ts';
import { useSession } from '../session.ts';

export const CODE_CHANGED = 'The code behind this address has changed since the review, so the plan is void.';

export interface Sending {
  phase: 'idle' | 'sending' | 'done' | 'failed';
  statuses: readonly (StepStatus | undefined)[];
  /** What went wrong, and what it means for the user. */
  failure: string | undefined;
  /** Only the first call does anything. */
  send(plan: Plan, reviewed: Contract): Promise<void>;
}

/** Sends a plan once. Closing the review stops the steps not yet sent, and the rest are still reported by a toast. */
export function useSending(onSent: () => void): Sending {
  const { connection, signer } = useSession();
  const { refresh } = useView();
  const [phase, setPhase] = useState<Sending['phase']>('idle');
  const [statuses, setStatuses] = useState<Sending['statuses']>([]);
  const [failure, setFailure] = useState<string>();
  const started = useRef<AbortController>(undefined);
  useEffect(() => () => started.current?.abort(), []);

  async function send(plan: Plan, reviewed: Contract): Promise<void> {
    if (started.current || !signer) return;
    started.current = new AbortController();
    const { signal } = started.current;
    setPhase('sending');
    let problem: string | undefined;
    try {
      await sendPlan(connection, await signer(), plan, {
        signal,
        objection: async () => ((await hasDrifted(connection, reviewed)) ? CODE_CHANGED : undefined),
        onStatus(step, status) {
          setStatuses((before) => Object.assign([...before], { [step]: status }));
          problem = problemOf(status);
        },
      });
    } catch (error) {
      problem = messageOf(error);
    }
    refresh?.();
    setFailure(problem);
    setPhase(problem ? 'failed' : 'done');
    if (!problem) onSent();
    if (!problem || signal.aborted)
      toast(problem ? `${plan.title}: ${problem}` : `Mined: ${plan.title}`, problem ? 'critical' : 'high');
  }
  return { phase, statuses, failure, send };
}

function problemOf(status: StepStatus): string | undefined {
  switch (status.state) {
    case 'stopped':
      return status.reason;
    case 'unknown':
      return `The wallet failed: ${status.reason} Check its history before trying again.`;
    case 'reverted':
      return 'The transaction was mined and reverted. Only its fee was spent.';
    case 'unconfirmed':
      return 'No receipt has come. The transaction may still be mined, or the wallet may have replaced it. Later steps were held back.';
    default:
      return undefined;
  }
}
