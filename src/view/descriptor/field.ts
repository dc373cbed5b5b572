// One field of a descriptor, with its definition, constants, map and enum looked up and its text cut to length.
import { type Address, getAddress, isAddress } from 'viem';
import { excerpt } from '../../abi/excerpt.ts';
import type { Choice } from '../../schema/schema.ts';
import { type DescriptorFile, type FieldEntry, type FieldParams, invalid } from './parse.ts';

export interface DescribedField {
  /** From the function's parameters, without `#.`, or one of the transaction's own values such as `@.value`. */
  path: string;
  label?: string;
  format?: string;
  tokenPath?: string;
  token?: Address;
  /** The token's address by chain id. */
  tokenByChain?: Record<string, Address | undefined>;
  /** The chain that the token is on, when the descriptor says. `varies` if the call's values decide. */
  tokenChain?: number | 'varies';
  nativeAddresses?: Address[];
  isToken?: boolean;
  decimals?: number;
  base?: string;
  choices?: Choice[];
}

const MAX_LABEL = 60;
const MAX_BASE = 12;
const MAX_CHOICES = 256;
const MAX_DECIMALS = 77;

export function absolute(path: string, group: string): string {
  if (path.startsWith('#.')) return path.slice(2);
  return path.startsWith('@.') || !group ? path : `${group}.${path}`;
}

export function fieldOf(entry: FieldEntry, group: string, file: DescriptorFile): DescribedField {
  const shared = entry.$ref ? lookUp(entry.$ref, '$.display.definitions.', file.display?.definitions) : undefined;
  const own = entry.params ?? {};
  const overridesToken = own.token !== undefined || own.tokenPath !== undefined;
  const params = { ...shared?.params, ...(overridesToken && { token: undefined, tokenPath: undefined }), ...own };
  const path = absolute(String(constantOf(entry.path, file)), group);
  const label = textOf(entry.label ?? shared?.label, file);
  const format = textOf(entry.format ?? shared?.format, file);
  // The format of an encrypted value is that of its plain text, which is not what the user types.
  if (entry.encryption ?? shared?.encryption) return { path, label, format: 'raw' };
  return { path, label, format, ...detailsOf(format, params, group, file) };
}

function detailsOf(
  format: string | undefined,
  params: FieldParams,
  group: string,
  file: DescriptorFile,
): Partial<DescribedField> {
  switch (format) {
    case 'tokenAmount':
      return { ...tokenOf(params, group, file), tokenChain: tokenChainOf(params, file) };
    case 'addressName':
      return {
        isToken: Array.isArray(params.types)
          ? params.types.includes('token') && !params.types.includes('eoa')
          : undefined,
      };
    case 'tokenTicker':
      return { format: 'addressName', isToken: tokenChainOf(params, file) === undefined };
    case 'date':
      return constantOf(params.encoding, file) === 'blockheight' ? { format: 'raw' } : {};
    case 'unit':
      return scaleOf(params, file);
    case 'enum':
      return { choices: params.$ref ? choicesOf(params.$ref, file) : undefined };
    default:
      return {};
  }
}

function tokenOf(params: FieldParams, group: string, file: DescriptorFile): Partial<DescribedField> {
  const natives = [params.nativeCurrencyAddress ?? []]
    .flat()
    .flatMap((text) => addressOf(constantOf(text, file)) ?? []);
  const details = { nativeAddresses: natives.length > 0 ? natives : undefined };
  const named = params.token ?? params.tokenPath;
  if (typeof named === 'object') {
    const values = Object.entries(lookUp(named.map, '$.metadata.maps.', file.metadata?.maps).values ?? {});
    const byChain = named.keyPath === '@.chainId' ? values.slice(0, MAX_CHOICES) : [];
    return { ...details, tokenByChain: Object.fromEntries(byChain.map(([id, value]) => [id, addressOf(value)])) };
  }
  const value = constantOf(named, file);
  if (typeof value !== 'string') return details;
  const token = addressOf(value);
  return token ? { ...details, token } : { ...details, tokenPath: absolute(value, group) };
}

function tokenChainOf({ chainId, chainIdPath }: FieldParams, file: DescriptorFile): DescribedField['tokenChain'] {
  if (chainIdPath !== undefined) return chainIdPath === '@.chainId' ? undefined : 'varies';
  if (chainId === undefined) return undefined;
  return typeof chainId === 'object' ? 'varies' : Number(constantOf(chainId, file));
}

function scaleOf(params: FieldParams, file: DescriptorFile): Partial<DescribedField> {
  const base = textOf(params.base, file, MAX_BASE);
  if (!base && params.decimals === undefined) return {};
  const decimals = Number(constantOf(params.decimals ?? 0, file));
  if (Number.isInteger(decimals) && decimals >= 0 && decimals <= MAX_DECIMALS) return { base, decimals };
  throw invalid(`A unit's decimals must be a whole number from 0 to ${MAX_DECIMALS}.`);
}

function choicesOf(reference: string, file: DescriptorFile): Choice[] | undefined {
  const entries = lookUp(reference, '$.metadata.enums.', file.metadata?.enums);
  const values = typeof entries === 'string' ? [] : Object.keys(entries);
  const areIntegers =
    values.length <= MAX_CHOICES && values.every((value) => /^(-?\d{1,78}|0x[\da-f]{1,64})$/i.test(value));
  if (typeof entries === 'string' || values.length === 0 || !areIntegers) return undefined;
  return values.map((key) => ({ label: textOf(entries[key], file) ?? key, value: String(BigInt(key)) }));
}

function lookUp<T>(reference: string, section: string, entries: Readonly<Record<string, T>> | undefined): T {
  const name = reference.slice(section.length);
  if (reference.startsWith(section) && entries && Object.hasOwn(entries, name)) return entries[name] as T;
  throw invalid(`It refers to ${excerpt(reference)}, which it does not define.`);
}

function constantOf(value: unknown, file: DescriptorFile): unknown {
  const isReference = typeof value === 'string' && value.startsWith('$.metadata.constants.');
  return isReference ? lookUp(value, '$.metadata.constants.', file.metadata?.constants) : value;
}

export function textOf(value: unknown, file: DescriptorFile, limit: number = MAX_LABEL): string | undefined {
  const text = constantOf(value, file);
  if (typeof text !== 'string') return undefined;
  const characters = [
    ...text
      .slice(0, 4 * limit)
      .replaceAll(/\s+/g, ' ')
      .trim(),
  ];
  if (characters.length > limit) return `${characters.slice(0, limit - 1).join('')}…`;
  return characters.join('') || undefined;
}

function addressOf(value: unknown): Address | undefined {
  return typeof value === 'string' && isAddress(value, { strict: false }) ? getAddress(value) : undefined;
}
