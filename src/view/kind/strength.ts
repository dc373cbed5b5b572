// Every signal has one of three strengths. Each function adds up those of its signals that hold.

const tally =
  (points: number) =>
  (...signals: boolean[]): number =>
    points * signals.filter(Boolean).length;

/** Hardly any other kind of contract does this. */
export const decisive = tally(6);

/** Enough by itself, unless another kind has more to show. */
export const typical = tally(3);

/** Breaks a tie, or counts when another hint agrees. */
export const hint = tally(1);

/** A lone hint names no kind. */
export const ENOUGH = 2;
