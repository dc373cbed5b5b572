import type { MiddlewareHandler } from 'hono';

export interface Gate {
  middleware: MiddlewareHandler;
  /** Runs a task once the requests under way have ended, and holds new ones until it is done. */
  exclusively(task: () => Promise<void>): Promise<void>;
}

export function createGate(): Gate {
  const underWay = new Set<Promise<void>>();
  let reopened: Promise<void> | undefined;
  return {
    async middleware(_, next) {
      while (reopened) await reopened;
      const request = next();
      underWay.add(request);
      await request.finally(() => underWay.delete(request));
    },
    exclusively(task) {
      const done = Promise.allSettled(underWay).then(task);
      const reopen = (): void => {
        reopened = undefined;
      };
      reopened = done.then(reopen, reopen);
      return done;
    },
  };
}
