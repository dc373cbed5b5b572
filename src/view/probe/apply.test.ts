import { parseAbi } from 'viem';
import { expect, test } from 'vitest';
import { SANDBOX_CHAIN_ID } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import type { ActionForm, FormParam, Meaning } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { applyFindings } from './apply.ts';
import { type AmountFinding, type FunctionFinding, typesIn } from './findings.ts';

const [USDC, DAI, OWN] = [
  SANDBOX_CONTRACTS.usdc.address,
  SANDBOX_CONTRACTS.dai.address,
  SANDBOX_CONTRACTS.vault.address,
];
const inToken = (token: Meaning['token'], evidence: Meaning['evidence']): Meaning => ({
  format: 'tokenAmount',
  token,
  evidence,
});
const found = (change: Partial<AmountFinding> = {}): Partial<FunctionFinding> => ({
  amounts: [{ path: [0], source: { kind: 'fixed', token: USDC }, flow: 'pulled', also: [], ...change }],
});

/** One function, whose first parameter is as given, after a finding. The schema that went in must not change. */
function applied(signature: string, first: Partial<FormParam>, finding: Partial<FunctionFinding>): ActionForm {
  const { schema } = generateSchema({ abi: parseAbi([`function ${signature}` as string]) });
  schema.contract = { chain_id: SANDBOX_CHAIN_ID, address: OWN, abi_source: 'sourcify', implementations: [] };
  const form = schema.action_forms[0]!;
  Object.assign(form.params[0]!, first);
  const before = structuredClone(schema);
  const base = { selector: form.selector, types: typesIn(form.fn_signature), amounts: [], acts: [] };
  const functions = [{ ...base, outcome: 'reached' as const, ...finding }];
  const result = applyFindings(schema, { version: 1, isComplete: true, functions });
  expect(schema).toEqual(before);
  return result.action_forms[0]!;
}

test('behaviour outranks a name, and names the spender', () => {
  const { params } = applied('stake(uint256 amount)', { meaning: inToken(DAI, 'name') }, found({ spender: DAI }));
  expect(params[0]).toMatchObject({ meaning: inToken(USDC, 'probe'), role: 'spend', spender: DAI });
});

test.each(['template', 'descriptor'] as const)('a %s keeps its unit, with a warning if they disagree', (evidence) => {
  const disagreeing = applied('stake(uint256 amount)', { meaning: inToken(DAI, evidence) }, found());
  expect(disagreeing.params[0]?.meaning).toEqual(inToken(DAI, evidence));
  expect(disagreeing.params[0]?.role).toBeUndefined();
  expect(disagreeing.warnings).toEqual(['In a test run, “Amount” was counted in USDC, not in the unit shown.']);
  const agreeing = applied('repay(uint256 amount)', { meaning: inToken(USDC, evidence), role: 'repay' }, found());
  expect([agreeing.warnings, agreeing.params[0]?.role]).toEqual([undefined, 'repay']);
});

test('a template that does not know its token is given one', () => {
  const { params } = applied('stake(uint256 amount)', { meaning: inToken(undefined, 'template') }, found());
  expect(params[0]?.meaning).toEqual(inToken(USDC, 'probe'));
});

test('a burn of the contract’s own shares disproves a spend', () => {
  const burnt = found({ source: { kind: 'fixed', token: OWN }, flow: 'given' });
  const [param] = applied('deposit(uint256 amount)', { meaning: inToken(USDC, 'name'), role: 'spend' }, burnt).params;
  expect([param?.meaning, param?.role]).toEqual([
    { format: 'tokenAmount', tokenPath: '@.to', evidence: 'probe' },
    undefined,
  ]);
});

test('an amount of the native currency may move as its wrapper', () => {
  const native = { meaning: { format: 'amount', evidence: 'template' } } as const;
  const burnt = found({ source: { kind: 'fixed', token: OWN }, flow: 'given' });
  expect(applied('withdraw(uint256 amount)', native, burnt).warnings).toBeUndefined();
  expect(applied('withdraw(uint256 amount)', native, found()).warnings).toHaveLength(1);
});

test('a token that varies takes a named one away', () => {
  const named = { meaning: inToken(USDC, 'name'), role: 'spend' } as const;
  const [param] = applied('deposit(uint256 amount, bytes32 id)', named, found({ source: { kind: 'varies' } })).params;
  expect([param?.meaning.token, param?.role]).toEqual([undefined, undefined]);
});

test('a name settles what behaviour cannot tell apart', () => {
  const meaning = { format: 'tokenAmount', tokenPath: '@.to', evidence: 'name' } as const;
  const { params } = applied('redeem(uint256 shares)', { meaning }, found({ flow: 'given', also: [OWN] }));
  expect(params[0]?.meaning).toEqual(meaning);
});

test('a finding for other argument types is ignored', () => {
  expect(applied('stake(uint256 amount)', {}, { ...found(), types: '(address)' }).params[0]?.meaning.format).toBe(
    'raw',
  );
});

test.each([
  ['getReward(uint256 id)', 'some', false, true],
  ['withdraw(uint256 amount)', 'some', true, true],
  ['withdraw(uint256 amount)', 'some', false, false],
  ['claimAndStake(uint256 amount)', 'some', false, false],
  ['notifyRewardAmount(uint256 amount)', 'some', true, false],
  ['deposit(uint256 amount)', 'more', false, true],
  ['deposit(uint256 shares)', 'more', false, false],
  ['mint(uint256 amount)', 'more', false, false],
] as const)('%s that takes %s, unrequited: %s, is flagged: %s', (signature, size, isUnrequited, isFlagged) => {
  const { warnings = [] } = applied(signature, {}, { acts: [{ kind: 'takes', token: USDC, size, isUnrequited }] });
  expect(warnings).toHaveLength(isFlagged ? 1 : 0);
});
