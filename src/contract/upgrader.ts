import { type Address, getAddress, type Hex, keccak256, stringToBytes } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { calldataOf } from '../chain/query.ts';
import { addressIn, readCall, readCode, readSlot, wordOf } from '../evm/node-state.ts';
import { OP, scan } from './bytecode.ts';
import type { Contract, Hop, Upgrader } from './contract.ts';
import { STRANGER } from './proxy/layer.ts';

/** EIP-1967's and ZeppelinOS's. */
const ADMIN_SLOTS = [
  '0xb53127684a568b3173ae13b9f8a6016e243e63b6e8ee1178d6a717850b5d6103',
  '0x10d6a54a4754c8869d6886b5f5d7fbfa5b4522237ea5c60d11bc4e7a1ff9390b',
] as const;
const ADMIN_GETTERS = ['owner()', 'admin()', 'proxyOwner()', 'upgradeabilityOwner()', 'governor()'];
/** A proxy's code holds one or two addresses. Each costs two simulated calls. */
const MAX_ADDRESSES_IN_CODE = 4;
const UPGRADED = keccak256(stringToBytes('Upgraded(address)'));

const UNKNOWN: Upgrader = { description: 'Unknown: the code can be changed, but its admin was not found.' };

/** Who can change the code that calls to the contract reach. Only what was confirmed is stated as a fact. */
export async function findUpgrader(connection: Connection, contract: Contract): Promise<Upgrader> {
  const { address, hops, pointers } = contract;
  if (contract.isDelegatedAccount) {
    const more = pointers.length > 1 ? ' The code that it delegates to is itself a proxy.' : '';
    return { description: `The account's own key, by signing another delegation.${more}`, address };
  }
  if (pointers.length === 0) return withoutPointers(connection, contract);
  // Each step that can change has its own upgrader, and the first one can replace all the rest.
  const hop = hops.find(({ kind }) => kind !== 'clone' && kind !== 'fixed address');
  return (hop && (await upgraderOf(connection, contract, hop))) ?? UNKNOWN;
}

async function withoutPointers({ rpc }: Connection, { address, hops }: Contract): Promise<Upgrader> {
  const ends = hops.length > 0 ? hops.filter(({ to }) => !hops.some(({ from }) => from === to)) : [{ to: address }];
  const codes = await Promise.all(ends.map(({ to }) => readCode(rpc, to)));
  const fact = hops.length > 0 ? 'it passes calls to fixed code' : 'it is not a proxy';
  if (!codes.some((code) => scan(code).opcodes.has(OP.DELEGATECALL))) return { description: `Nobody: ${fact}.` };
  return { description: 'None found, though some of its functions run other code, such as libraries.' };
}

async function upgraderOf(connection: Connection, { address }: Contract, hop: Hop): Promise<Upgrader | undefined> {
  if (hop.kind === 'Safe') return { description: "The Safe's owners, or a module that they have enabled.", address };
  if (hop.kind === 'Aragon' && hop.via) {
    return { description: 'Whoever has the app manager role in its Aragon kernel.', address: hop.via };
  }
  const holder = hop.via ?? address;
  const { rpc } = connection;
  const [inSlots, named, code] = await Promise.all([
    Promise.all(ADMIN_SLOTS.map(async (slot) => addressIn(await readSlot(rpc, holder, slot)))),
    Promise.all(ADMIN_GETTERS.map((getter) => addressFrom(connection, holder, getter))),
    readCode(rpc, hop.via ?? hop.from),
  ]);
  const suspects = [...new Set([STRANGER, ...addressesInCode(code), ...inSlots, ...named])].filter((one) => !!one);
  const able = await whoCanUpgrade(connection, holder, hop.to, suspects);
  const subject = hop.via ? 'its beacon' : 'the proxy';
  if (able === STRANGER) return { description: `Anyone: ${subject} accepts an upgrade from any account.` };
  if (able) return withOwner(connection, able, `The ${able === named[0] ? 'owner' : 'admin'} of ${subject}`);

  const [owner, admin] = named;
  if (hop.kind === 'Compound' && admin) return withOwner(connection, admin, 'The admin of the proxy');
  const recorded = inSlots.find(Boolean);
  if (recorded) return withOwner(connection, recorded, `Probably the admin that ${subject} records`);
  // Elsewhere an owner often has other powers, and not this one.
  const isByCustom = hop.kind === 'facet' || hop.via;
  return owner && isByCustom
    ? withOwner(connection, owner, `Probably the owner of ${hop.via ? subject : 'the router'}`)
    : undefined;
}

/** The first account from which an upgrade to the present implementation goes through, in a local simulation. */
async function whoCanUpgrade(
  connection: Connection,
  to: Address,
  implementation: Address,
  suspects: Address[],
): Promise<Address | undefined> {
  const { simulateLocally } = await import('../evm/simulate.ts');
  const attempts = [
    calldataOf('upgradeTo(address)', [implementation]),
    calldataOf('upgradeToAndCall(address,bytes)', [implementation, '0x']),
  ];
  const calls = suspects.flatMap((from) => attempts.map((data) => ({ from, to, data })));
  const results = await simulateLocally(connection, calls);
  const hasUpgraded = (index: number): boolean | undefined =>
    results[index]?.logs.some((log) => log.topics[0] === UPGRADED && log.address === to.toLowerCase());
  return calls.find((_, index) => hasUpgraded(index))?.from;
}

/** An admin is often a contract such as ProxyAdmin, which acts for its own owner. */
async function withOwner(connection: Connection, admin: Address, role: string): Promise<Upgrader> {
  const owner = await addressFrom(connection, admin, 'owner()');
  return owner
    ? { description: `${role} is the contract ${getAddress(admin)}. This is its owner.`, address: getAddress(owner) }
    : { description: `${role}.`, address: getAddress(admin) };
}

async function addressFrom({ rpc }: Connection, to: Address, getter: string): Promise<Address | undefined> {
  return addressIn(await readCall(rpc, { from: STRANGER, to, data: calldataOf(getter, []) }));
}

/** Immutables are pushed as whole words. */
function addressesInCode(code: Hex): Address[] {
  const constants = [...scan(code).constants].filter((constant) => constant.length >= 40 && !/^0*f+$/.test(constant));
  return constants.flatMap((constant) => addressIn(wordOf(`0x${constant}`)) ?? []).slice(0, MAX_ADDRESSES_IN_CODE);
}
