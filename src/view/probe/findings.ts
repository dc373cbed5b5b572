// What running a contract's writes showed. It holds facts only: whether they contradict a name is judged when applied.
import type { Address, Hex } from 'viem';
import * as z from 'zod/mini';

const hex = (digits: number): z.ZodMiniType<Hex> =>
  z.custom<Hex>((value) => typeof value === 'string' && value.length === digits + 2 && /^0x[\da-f]*$/i.test(value));
const address: z.ZodMiniType<Address> = hex(40);
/** Positions: the parameter, then into tuples and lists. */
const path = z.array(z.int());

const sourceShape = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('fixed'), token: address }),
  // Whatever token this address parameter names.
  z.object({ kind: z.literal('address'), path }),
  // Every value of this parameter that the contract accepted, with the token that it selects.
  z.object({ kind: z.literal('index'), path, choices: z.array(z.object({ value: z.string(), token: address })) }),
  // The arguments select the token, in a way that was not worked out.
  z.object({ kind: z.literal('varies') }),
]);

const amountShape = z.object({
  path,
  source: sourceShape,
  /** `pulled` needs an allowance. `given` is paid, minted or burnt, in a run that took nothing from the caller. */
  flow: z.enum(['pulled', 'given', 'moved']),
  /** Who pulls it, unless the contract does. */
  spender: z.optional(address),
  /** Other tokens that it may count just as well, such as shares that are worth exactly one. */
  also: z.array(address),
});

const actShape = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('takes'),
    /** Missing when an argument names it. */
    token: z.optional(address),
    /** `more` is more than all the amounts given, and `all` the caller's whole balance or allowance. */
    size: z.enum(['some', 'more', 'all']),
    /** The call succeeded, and neither paid nor recorded anything for the caller or an address that it gave. */
    isUnrequited: z.boolean(),
  }),
  z.object({ kind: z.literal('credits'), other: address }),
  z.object({ kind: z.literal('forwards'), other: address }),
  /** Without `spender`, it is an address that the caller gave. */
  z.object({ kind: z.literal('approves'), token: address, spender: z.optional(address) }),
]);

const functionShape = z.object({
  selector: hex(8),
  /** The argument types that paths refer to. Two ABIs for one contract may disagree on them. */
  types: z.string(),
  /** `reached`: a run succeeded or came to a token. `refused`: none did. `cut`: a limit ended the search. */
  outcome: z.enum(['reached', 'refused', 'cut']),
  amounts: z.array(amountShape),
  acts: z.array(actShape),
});

export const findingsShape = z.object({
  version: z.literal(1),
  /** The functions that were run. Nothing is known of the others. */
  functions: z.array(functionShape),
  /** False when a limit of time or size was reached, so probing again, or with `only`, may find more. */
  isComplete: z.boolean(),
});

export type Findings = z.infer<typeof findingsShape>;
export type FunctionFinding = z.infer<typeof functionShape>;
export type AmountFinding = z.infer<typeof amountShape>;
export type TokenSource = z.infer<typeof sourceShape>;
export type Act = z.infer<typeof actShape>;

export function typesIn(signature: string): string {
  return signature.slice(signature.indexOf('('));
}
