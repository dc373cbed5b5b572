export const PER_TICK = 5;
export const TICK_MS = 60_000;
/** Discovery can outrun the queue. The oldest are dropped, and are refined if they are ever opened. */
const MAX_WAITING = 100;

export type Priority = 'open' | 'background';

/** Starts at most five jobs in any one tick. The last of the five is kept for a view that is open. */
export class RefinementQueue {
  readonly #waiting = new Map<string, { run(): void; priority: Priority }>();
  #started = 0;

  /** A job replaces a waiting one with the same key, and keeps its priority if that was higher. */
  add(key: string, priority: Priority, run: () => void): void {
    const wasOpen = this.#waiting.get(key)?.priority === 'open';
    this.#waiting.delete(key);
    this.#waiting.set(key, { run, priority: wasOpen ? 'open' : priority });
    if (this.#waiting.size > MAX_WAITING) {
      const jobs = [...this.#waiting];
      this.#waiting.delete((jobs.find(([, job]) => job.priority === 'background') ?? jobs[0])?.[0] ?? key);
    }
    this.#drain();
  }

  #drain(): void {
    while (this.#started < PER_TICK) {
      const jobs = [...this.#waiting];
      const next =
        jobs.findLast(([, job]) => job.priority === 'open') ?? (this.#started < PER_TICK - 1 ? jobs[0] : undefined);
      if (!next) return;
      this.#waiting.delete(next[0]);
      this.#started++;
      setTimeout(() => {
        this.#started--;
        this.#drain();
      }, TICK_MS);
      next[1].run();
    }
  }
}
