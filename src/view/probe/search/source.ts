// A marker reached a token. Whether it is always that token shows when each other argument is changed in turn.
import type { Address } from 'viem';
import type { TokenSource } from '../findings.ts';
import { enlarged, isMarked, type Setting } from './attempts.ts';
import type { Bench, Run } from './bench.ts';
import { bitsOf, type Leaf, type Value } from './call.ts';

/** `fixed`: the contract accepts no other value, so whether it selects the token cannot be seen. */
type Effect = 'none' | 'fixed' | TokenSource;

/** More than any list of coins or pools. A narrow integer gets the smaller step. */
const FAR = 100_003n;
const FAR_NARROW = 101n;
const MAX_CHOICES = 12;
/** A list has ended when this many indexes in a row are refused. One alone may be the other side of a swap. */
const REFUSALS_AT_END = 2;
const VARIES: TokenSource = { kind: 'varies' };

/** Undefined when it cannot be told. `token` is what the amount at `amount` reached in `run`. */
export async function sourceOf(
  bench: Bench,
  { run, amount, token }: { run: Run; amount: number; token: Address },
  { tokens }: Setting,
): Promise<TokenSource | undefined> {
  const { account, decoy, contract } = bench.cast;
  const { leaves } = bench.call;
  const how = bench.hitOf(run, amount)?.move.how;

  async function tokenWith(index: number, value: Value, values = run.values): Promise<Address | undefined> {
    const changed = values.with(index, value);
    const plain = await bench.run(changed, run.granted);
    // A holding in one pool or token is none in another.
    const again = run.granted.length > 0 && !bench.hitOf(plain, amount) ? await bench.runAsHolder(changed) : plain;
    const move = bench.hitOf(again, amount)?.move;
    // A run that stops early may show a debt being burnt, and never reach the payment.
    return move?.how === how || again.trace.ok ? move?.token : undefined;
  }

  async function effectOfAddress(index: number, leaf: Leaf): Promise<Effect> {
    const value = run.values[index];
    const withDecoy = await tokenWith(index, decoy);
    if (withDecoy === decoy) return named(leaf);
    if (withDecoy) return withDecoy === token ? 'none' : VARIES;
    if (value !== token) return value === account ? 'none' : 'fixed';
    const others = tokens.filter((other) => other !== token).slice(0, 2);
    const seen = await Promise.all(others.map((other) => tokenWith(index, other)));
    return seen.every((found, at) => !found || found === others[at]) ? named(leaf) : VARIES;
  }

  /** Of a route, only the ends have a place that does not depend on its length. */
  function named({ path, entry }: Leaf): TokenSource {
    if (entry === undefined) return { kind: 'address', path };
    if (path.at(-1) !== entry || leaves.some((leaf) => leaf.entry !== undefined && leaf.kind !== 'address'))
      return VARIES;
    const isPaidIn = bench.hitOf(run, amount)?.move.from === account;
    return isPaidIn === (entry === 0) ? { kind: 'address', path: path.with(-1, isPaidIn ? 0 : -1) } : VARIES;
  }

  async function effectOfInteger(index: number, leaf: Leaf): Promise<Effect> {
    const value = run.values[index] as bigint;
    if (value >= FAR) return 'none';
    const far = bitsOf(leaf.type) > 24 ? FAR : FAR_NARROW;
    // A minimum that is too high for a small amount passes with a large one.
    const withFar = (await tokenWith(index, far)) ?? (await tokenWith(index, far, enlarged(run.values)));
    if (withFar) return withFar === token ? 'none' : VARIES;

    const found: (Address | undefined)[] = [];
    const hasEnded = (): boolean => found.length > value && found.slice(-REFUSALS_AT_END).every((each) => !each);
    while (found.length < MAX_CHOICES && !hasEnded()) {
      const next = [0, 1, 2, 3].map((step) => BigInt(found.length + step));
      found.push(...(await Promise.all(next.map((choice) => tokenAtIndex(index, choice)))));
    }
    const choices = found.flatMap((each, choice) => (each ? { value: String(choice), token: each } : []));
    if (choices.every((choice) => choice.token === token)) return choices.length > 1 && hasEnded() ? 'none' : 'fixed';
    return hasEnded() && leaf.entry === undefined ? { kind: 'index', path: leaf.path, choices } : VARIES;
  }

  /** Two indexes may not be equal, so one that holds this value trades places. */
  async function tokenAtIndex(index: number, choice: bigint): Promise<Address | undefined> {
    const twin = leaves.findIndex(
      ({ type }, at) => at !== index && type === leaves[index]?.type && run.values[at] === choice,
    );
    const found = await tokenWith(index, choice);
    if (found || twin < index) return found;
    return tokenWith(index, choice, run.values.with(twin, run.values[index] as Value));
  }

  async function effectOf(leaf: Leaf, index: number): Promise<Effect> {
    if (index === amount || leaf.kind === 'data' || isMarked(run.values, index)) return 'none';
    if (leaf.kind === 'address') return effectOfAddress(index, leaf);
    if (leaf.kind === 'integer') return effectOfInteger(index, leaf);
    const other = await tokenWith(index, leaf.kind === 'bool' || String(run.values[index]).replace(/0$/, '1'));
    if (!other) return 'fixed';
    if (other === token) return 'none';
    const choices = [
      { value: 'false', token },
      { value: 'true', token: other },
    ];
    return leaf.kind === 'bool' && leaf.entry === undefined ? { kind: 'index', path: leaf.path, choices } : VARIES;
  }

  const effects = await Promise.all(leaves.map(effectOf));
  const selectors = effects.filter((effect) => typeof effect === 'object');
  if (selectors.length > 1) return VARIES;
  const [selector] = selectors;
  // An index counts within whatever another argument names, such as a pool.
  if (selector?.kind === 'index' && leaves.some(({ kind }, at) => kind !== 'integer' && effects[at] === 'fixed')) {
    return VARIES;
  }
  if (selector) return selector;
  const isCertain = !effects.includes('fixed') || (token === contract && !run.values.includes(contract));
  return isCertain && token !== account && token !== decoy ? { kind: 'fixed', token } : undefined;
}
