import { type Address, encodeAbiParameters, type Hex } from 'viem';
import { isRead, selectorOf, signatureOf } from '../../../abi/signature.ts';
import type { Call } from '../../../chain/calls.ts';
import type { Connection } from '../../../chain/connection.ts';
import { listedToken, listedTokens } from '../../../chain/tokens.ts';
import type { Contract } from '../../../contract/contract.ts';
import { LIKELY_SLOTS } from '../../../evm/prefetch.ts';
import { readSlotsAtOnce } from '../../../evm/read-slots.ts';

const DECIMALS = '0x313ce567';
const MAX_GETTERS = 60;
const MAX_ADDRESSES = 24;
const MAX_OWN_TOKENS = 2;
const MAX_TOKENS = 4;

/** Tokens that the contract might accept: first those that it names itself, then the chain's best known. */
export async function likelyTokens(connection: Connection, contract: Contract): Promise<Address[]> {
  const { address: to, abi } = contract;
  const getters = abi.flatMap((item): Hex[] => {
    if (item.type !== 'function' || !isRead(item) || item.outputs.some(({ type }) => /^(string|bool)$/.test(type)))
      return [];
    const selector = selectorOf(signatureOf(item));
    if (item.inputs.length === 0) return [selector];
    const isList = item.inputs.length === 1 && /^u?int\d+$/.test(item.inputs[0]?.type ?? '');
    return isList ? [`${selector}${encodeAbiParameters([{ type: 'uint256' }], [0n]).slice(2)}`] : [];
  });
  const [{ outcomes }, slots = []] = await Promise.all([
    connection.read(getters.slice(0, MAX_GETTERS).map((data) => ({ to, data }))),
    readSlotsAtOnce(connection.rpc, to, LIKELY_SLOTS, 'latest'),
  ]);
  const words = [...outcomes.flatMap(({ ok, data }) => (ok ? data : [])), ...slots].flatMap(
    (data) => data.slice(2).toLowerCase().match(/.{64}/g) ?? [],
  );
  const addresses = words.flatMap((word): Address[] => (/^0{24}(?!0{8})/.test(word) ? [`0x${word.slice(24)}`] : []));
  const others = [...new Set(addresses)].filter((address) => address !== to.toLowerCase());
  const own = [...(await decimalsOf(connection, others.slice(0, MAX_ADDRESSES))).keys()];
  // The wrapped native token is in nearly every market, so it goes ahead of the second dollar coin.
  const [dollar, ...rest] = listedTokens(connection.chain.id);
  const listed = [dollar ?? [], rest.filter(({ symbol }) => symbol === 'WETH'), rest].flat();
  const known = listed.map(({ address }) => address.toLowerCase() as Address);
  return [...new Set([...own.slice(0, MAX_OWN_TOKENS), ...known, ...own])].slice(0, MAX_TOKENS);
}

/** For those that are tokens. An NFT's `transferFrom` looks like a token's, but it has no decimals. */
export async function decimalsOf(connection: Connection, addresses: readonly Address[]): Promise<Map<Address, bigint>> {
  const unlisted = addresses.filter((address) => !listedToken(connection.chain.id, address));
  const calls = unlisted.map((to): Call => ({ to, data: DECIMALS }));
  const outcomes = calls.length > 0 ? (await connection.read(calls)).outcomes : [];
  return new Map(
    addresses.flatMap((address): [Address, bigint][] => {
      const listed = listedToken(connection.chain.id, address);
      if (listed) return [[address, BigInt(listed.decimals)]];
      const outcome = outcomes[unlisted.indexOf(address)];
      return outcome?.ok && outcome.data.length >= 66 ? [[address, BigInt(outcome.data.slice(0, 66))]] : [];
    }),
  );
}
