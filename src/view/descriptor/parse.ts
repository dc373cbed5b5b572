// One ERC-7730 file, in version 1 or 2 of the standard. Keys that do not describe a contract's inputs are dropped.
import * as z from 'zod/mini';
import { excerpt } from '../../abi/excerpt.ts';
import { SanctumError } from '../../base/error.ts';

export const MAX_DESCRIPTOR_TEXT = 2_000_000;
const MAX_GROUP_DEPTH = 6;
const NEWEST_VERSION = 2;

const maybe = z.optional;
const text = z.string();
const path = text.check(z.maxLength(256));
const scalar = z.union([text, z.number(), z.boolean(), z.null()]);
const mapReference = z.object({ map: path, keyPath: path });

const params = z.object({
  token: maybe(z.union([path, mapReference])),
  tokenPath: maybe(path),
  nativeCurrencyAddress: maybe(z.union([path, z.array(path).check(z.maxLength(16))])),
  chainId: maybe(z.union([z.number(), path, mapReference])),
  chainIdPath: maybe(path),
  types: maybe(z.union([path, z.array(text)])),
  encoding: maybe(text),
  base: maybe(text),
  decimals: maybe(z.union([z.number(), path])),
  $ref: maybe(path),
});

const fieldShape = {
  path: maybe(path),
  $ref: maybe(path),
  label: maybe(z.nullable(text)),
  format: maybe(z.nullable(text)),
  params: maybe(z.nullable(params)),
  encryption: maybe(z.object({})),
};

export type FieldParams = z.infer<typeof params>;
/** A field, a reference to a definition, or a group of `fields`. */
export type FieldEntry = z.infer<z.ZodMiniObject<typeof fieldShape>> & { fields?: FieldEntry[] };

function fieldsNested(depth: number): z.ZodMiniType<FieldEntry[]> {
  return z.array(z.object({ ...fieldShape, fields: maybe(depth > 0 ? fieldsNested(depth - 1) : z.never()) }));
}

const deployment = z.object({ chainId: z.int(), address: text.check(z.regex(/^0x[0-9a-f]{40}$/i)) });
const format = z.object({
  intent: maybe(z.union([text, z.record(text, text)])),
  fields: maybe(fieldsNested(MAX_GROUP_DEPTH)),
});

// Every section is optional, since a file may get it from the one that it includes.
const file = z.object({
  $schema: maybe(text),
  includes: maybe(text.check(z.maxLength(2_000))),
  context: maybe(
    z.object({
      contract: maybe(
        z.object({ deployments: maybe(z.array(deployment)), abi: maybe(z.union([text, z.array(z.unknown())])) }),
      ),
      eip712: maybe(z.object({})),
    }),
  ),
  metadata: maybe(
    z.object({
      owner: maybe(text),
      constants: maybe(z.record(text, scalar)),
      // Version 1 also allowed a URL in place of the entries.
      enums: maybe(z.record(text, z.union([text, z.record(text, text)]))),
      maps: maybe(z.record(text, z.object({ values: maybe(z.record(text, scalar)) }))),
    }),
  ),
  display: maybe(
    z.object({ definitions: maybe(z.record(text, z.object(fieldShape))), formats: maybe(z.record(text, format)) }),
  ),
});

export type DescriptorFile = z.infer<typeof file>;

export function parseDescriptor(source: string): DescriptorFile {
  if (source.length > MAX_DESCRIPTOR_TEXT) throw invalid('It is larger than 2 MB.');
  const result = file.safeParse(jsonOf(source));
  if (!result.success) {
    const where = result.error.issues[0]?.path.join('.');
    throw invalid(
      where ? `The value at ${excerpt(where.slice(-48))} is not what ERC-7730 allows.` : 'It is no object.',
    );
  }
  const { $schema = '', context, display, metadata, includes } = result.data;
  const version = Number(/erc7730-v(\d{1,3})/.exec($schema)?.[1] ?? NEWEST_VERSION);
  if (version > NEWEST_VERSION) throw invalid(`It is in version ${version} of ERC-7730. Sanctum reads 1 and 2.`);
  if (!(context || display || metadata || includes)) throw invalid('It has none of the sections of ERC-7730.');
  return result.data;
}

function jsonOf(source: string): unknown {
  try {
    return JSON.parse(source.replace(/^\uFEFF/, ''));
  } catch {
    throw invalid('It is not JSON.');
  }
}

export function invalid(reason: string): SanctumError {
  return new SanctumError('invalid_descriptor', `The descriptor cannot be used. ${reason}`);
}
