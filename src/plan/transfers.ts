import { type Address, getAddress, type Hex, toEventSelector, zeroAddress } from 'viem';
import { sameAddress } from '../chain/calls.ts';
import type { SimulatedLog } from '../evm/simulation.ts';
import { APPROVAL, APPROVAL_FOR_ALL, TRANSFER } from '../evm/topics.ts';
import { exact } from '../schema/decimal.ts';
import type { Line } from './plan.ts';

const TRANSFER_SINGLE = '0xc3d58168c5ae7397731d063d5bbf3d657854427343f4c083240f7aacaa2d0f62';
const TRANSFER_BATCH = '0x4a39dc06d4c0dbc64b70af90fd698a233a518aa5d07e595d983b8c0526c8f7fb';
// WETH mints and burns with these, and no Transfer.
const DEPOSIT = '0xe1fffcc4923d04b559f4d29a8bfc6cda04eb5b0d3c460751c2402c5c5cc9109c';
const WITHDRAWAL = '0x7fcf532c15f0a6db0bd6d0e038bea71d30d808c7d98cb3bf7268a95bf5081b65';
const PERMIT2_APPROVAL = toEventSelector('Approval(address,address,address,uint160,uint48)');
const CREDIT_DELEGATED = toEventSelector('BorrowAllowanceDelegated(address,address,address,uint256)');

export interface NftMove {
  collection: Address;
  /** Missing for a batch. */
  id?: bigint;
  isIncoming: boolean;
}

export interface Transfers {
  /** What the logs say that the account gains, by token. Logs can lie, so balances are read as well. */
  net: Map<Address, bigint>;
  nfts: NftMove[];
  approvals: { token: Address; spender: Address }[];
  operators: { collection: Address; operator: Address }[];
  /** Rights over the account's assets that a token's `allowance` does not show. */
  grants: Line[];
}

export function transfersOf(logs: readonly SimulatedLog[], account: Address): Transfers {
  const found: Transfers = { net: new Map(), nfts: [], approvals: [], operators: [], grants: [] };
  const isAccount = (topic: Hex | undefined): boolean => sameAddress(topic && `0x${topic.slice(26)}`, account);
  for (const { address, topics, data } of logs) {
    const [topic, first, second, third] = topics;
    if (!topics.some(isAccount)) continue;
    const token = getAddress(address);
    const word = data.length >= 66 ? BigInt(data.slice(0, 66)) : 0n;
    const gain = (amount: bigint): unknown => found.net.set(token, (found.net.get(token) ?? 0n) + amount);
    const [other, last] = [second, third].map((word) => word && getAddress(`0x${word.slice(26)}`));
    const grant = (text: string): unknown => found.grants.push({ label: 'Allowance after', text: `! ${text}` });

    if (topic === TRANSFER && third)
      found.nfts.push({ collection: token, id: BigInt(third), isIncoming: isAccount(second) });
    else if (topic === TRANSFER) gain((isAccount(second) ? word : 0n) - (isAccount(first) ? word : 0n));
    else if (topic === DEPOSIT || topic === WITHDRAWAL) gain(0n);
    else if ((topic === TRANSFER_SINGLE || topic === TRANSFER_BATCH) && (isAccount(second) || isAccount(third))) {
      found.nfts.push({
        collection: token,
        id: topic === TRANSFER_SINGLE ? word : undefined,
        isIncoming: isAccount(third),
      });
    } else if (topic === APPROVAL && other && !third && isAccount(first))
      found.approvals.push({ token, spender: other });
    else if (topic === APPROVAL_FOR_ALL && other && isAccount(first) && word !== 0n)
      found.operators.push({ collection: token, operator: other });
    else if (topic === APPROVAL && third && isAccount(first) && other !== zeroAddress)
      grant(`${other} may move item ${BigInt(third)} of ${token}`);
    else if (topic === PERMIT2_APPROVAL && isAccount(first) && word !== 0n)
      grant(`${last} may take ${exact(word, 0)} base units of ${other} through ${token}`);
    else if (topic === CREDIT_DELEGATED && isAccount(first) && word !== 0n)
      grant(`${other} may borrow ${exact(word, 0)} base units of ${last} as your debt`);
  }
  return found;
}
