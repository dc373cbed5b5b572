import type { Abi, AbiParameter, Hex } from 'viem';
import * as z from 'zod/mini';
import type { Contract } from './contract.ts';

function hex(pattern: RegExp): z.ZodMiniType<Hex> {
  return z.custom<Hex>((value) => typeof value === 'string' && pattern.test(value));
}

const address = hex(/^0x[\da-fA-F]{40}$/);
const word = hex(/^0x[\da-f]{64}$/);
const bytes = hex(/^0x([\da-f]{2})*$/);
const abiSource = z.enum(['sourcify', 'etherscan', 'pasted', 'link', 'bytecode']);

// Loose, so that what is not checked here, such as `indexed` and `internalType`, survives.
const parameters: z.ZodMiniType<readonly AbiParameter[]> = z.array(
  z.looseObject({ type: z.string(), name: z.optional(z.string()), components: z.optional(z.lazy(() => parameters)) }),
);
const abiItem = z.union([
  z.looseObject({
    type: z.literal('function'),
    name: z.string(),
    inputs: parameters,
    outputs: parameters,
    stateMutability: z.enum(['pure', 'view', 'nonpayable', 'payable']),
  }),
  z.looseObject({ type: z.enum(['event', 'error']), name: z.string(), inputs: parameters }),
  z.looseObject({ type: z.enum(['constructor', 'fallback', 'receive']) }),
]);

/** Checks a Contract that was stored, perhaps by another version. */
export const contractShape: z.ZodMiniType<Contract> = z.object({
  chainId: z.int(),
  address,
  name: z.optional(z.string()),
  abi: z.array(abiItem) as unknown as z.ZodMiniType<Abi>,
  abiSource,
  guesses: z.record(z.string(), z.enum(['standard', 'database', 'unnamed'])),
  codeHash: word,
  fingerprint: word,
  hops: z.array(
    z.object({
      kind: z.string(),
      from: address,
      to: address,
      via: z.optional(address),
      name: z.optional(z.string()),
      abiSource,
      codeHash: word,
    }),
  ),
  pointers: z.array(
    z.object({ address, slot: z.optional(word), data: z.optional(bytes), at: z.optional(z.int()), value: bytes }),
  ),
  isDelegatedAccount: z.boolean(),
  notes: z.array(z.string()),
  isProvisional: z.boolean(),
});
