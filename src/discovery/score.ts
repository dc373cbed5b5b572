/** What is known of one transaction. A rule that could not be checked does not hold. */
export type Rule = 'own' | 'largeValue' | 'counterparty' | 'knownProtocol' | 'heavyGas' | 'creation';

/** In hundredths, so that a sum of exactly 0.6 is not over it. A stranger's new pool comes to 0.5. */
const WEIGHTS: Record<Rule, number> = {
  own: 70,
  largeValue: 40,
  counterparty: 40,
  knownProtocol: 30,
  heavyGas: 10,
  creation: 10,
};

export const GATE = 0.6;
const RECENT_MS = 24 * 3_600_000;

/** One transaction that concerned a contract. */
export interface Sighting {
  transaction: string;
  block: bigint;
  /** In milliseconds on this machine's clock. */
  at: number;
  score: number;
  /** The contract was used, as opposed to created or merely heard from. */
  isInteraction: boolean;
}

export function scoreOf(holds: Partial<Record<Rule, boolean>>): number {
  const rules = Object.keys(WEIGHTS) as Rule[];
  const sum = rules.reduce((total, rule) => total + (holds[rule] ? WEIGHTS[rule] : 0), 0);
  return Math.min(sum, 100) / 100;
}

/** A contract's score is the highest among its recent transactions. */
export function curiosityOf(sightings: readonly Sighting[], now: number): number {
  return sightings.reduce((best, { at, score }) => (now - at < RECENT_MS ? Math.max(best, score) : best), 0);
}

export function passesGate(sightings: readonly Sighting[], now: number): boolean {
  return curiosityOf(sightings, now) > GATE && sightings.some((sighting) => sighting.isInteraction);
}
