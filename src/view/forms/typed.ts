import type { Address } from 'viem';
import { sameAddress } from '../../chain/calls.ts';
import type { Field, FormReading } from './fields.ts';

/**
 * The most of a token that what was typed can be taken to allow: its amounts together, or else the largest number
 * in base units. An amount of another token never counts, since 1 of 18 decimals is a trillion of 6.
 */
export function typedOf({ fields }: FormReading, token: Address): bigint {
  const sizes = (wanted: (field: Field) => boolean): bigint[] =>
    fields.flatMap((field) =>
      typeof field.value === 'bigint' && field.param.role !== 'minimum' && wanted(field) ? field.value : [],
    );
  const own = sizes(({ unit }) => sameAddress(unit?.address, token));
  if (own.length > 0) return own.reduce((sum, size) => sum + size);
  const bare = sizes(({ unit, param }) => !unit && /^(raw|tokenAmount)$/.test(param.meaning.format));
  return bare.sort((a, b) => Number(b - a))[0] ?? 0n;
}
