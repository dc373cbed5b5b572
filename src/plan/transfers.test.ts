import { type Hex, numberToHex, pad, toEventSelector, zeroAddress } from 'viem';
import { expect, test } from 'vitest';
import { transfersOf } from './transfers.ts';

const [ME, STRANGER, TOKEN, EMITTER] = ['1', '2', '3', '4'].map((digit): Hex => `0x${digit.repeat(40)}`) as [
  Hex,
  Hex,
  Hex,
  Hex,
];
const ITEM = 'Approval(address,address,uint256)';
const PERMIT2 = 'Approval(address,address,address,uint160,uint48)';
const CREDIT = 'BorrowAllowanceDelegated(address,address,address,uint256)';

test.each<[string, Hex[], number, string[]]>([
  [ITEM, [ME, STRANGER, '0x07'], 0, [`! ${STRANGER} may move item 7 of ${EMITTER}`]],
  [ITEM, [ME, zeroAddress, '0x07'], 0, []],
  [PERMIT2, [ME, TOKEN, STRANGER], 5, [`! ${STRANGER} may take 5 base units of ${TOKEN} through ${EMITTER}`]],
  [PERMIT2, [ME, TOKEN, STRANGER], 0, []],
  [CREDIT, [ME, STRANGER, TOKEN], 5, [`! ${STRANGER} may borrow 5 base units of ${TOKEN} as your debt`]],
  [CREDIT, [STRANGER, ME, TOKEN], 5, []],
])('a right is shown only when the account gives it: %s %j %i', (event, indexed, amount, texts) => {
  const topics = [toEventSelector(event), ...indexed.map((topic) => pad(topic))];
  const { grants } = transfersOf([{ address: EMITTER, topics, data: numberToHex(amount, { size: 32 }) }], ME);
  expect(grants.map((grant) => grant.text)).toEqual(texts);
});
