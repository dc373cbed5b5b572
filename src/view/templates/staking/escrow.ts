import { div, ifNegative, int, sub } from '../../../schema/expr.ts';
import { ACCOUNT, type Expr, type FormParam, type Unit } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { DATE, field, PERCENT, RAW, worth } from '../kit/fields.ts';
import { addTab, spend } from '../kit/params.ts';
import { addressFrom, named, number, scaled, yours } from '../kit/reads.ts';
import { inToken, symbolOf } from '../parts.ts';

/** Vote escrow: Curve's, with one lock for each account, and Solidly's, where each lock is an NFT. */
export function escrowTemplate(draft: SchemaDraft): void {
  const token = addressFrom(draft, 'token');
  const unit = inToken(token);
  const isNft = draft.has('locked(uint256)');
  const decimals = draft.token(token)?.decimals;
  const votes: Unit = { format: 'Number', suffix: 'votes' };
  const [locked, power, own] = [number(draft, 'supply'), number(draft, 'totalSupply'), yours(draft, 'balanceOf')];
  const lock = { fn: 'locked(address)', returns: 'int256,uint256', args: [ACCOUNT] };
  // Some forks keep the lock's start before its end.
  const unlock = (): Expr => named(draft, lock.fn, /^_?end$/, ACCOUNT) ?? draft.read(lock, 1);

  if (token) draft.schema.title = `${symbolOf(draft, token)} vote escrow`;
  draft.group('Escrow', [
    field('total_locked', 'Total locked', locked, unit, { prominence: 'headline' }),
    worth(draft, 'tvl', 'TVL', locked, token),
    decimals !== undefined &&
      field('total_votes', 'Voting power', scaled(power, decimals), votes, {
        note: 'It falls as locks near their end.',
      }),
  ]);
  draft.group('Yours', [
    ...(isNft
      ? [field('your_locks', 'Locks', own, RAW)]
      : [
          field('your_lock', 'Locked', draft.read(lock, 0), unit),
          field('your_unlock', 'Unlocks', ifNegative(sub(int(0), unlock()), unlock(), { text: 'no lock' }), DATE, {
            in_review: true,
          }),
          decimals !== undefined && field('your_votes', 'Voting power', scaled(own, decimals), votes),
          field('your_share', 'Share of votes', own && power && div(own, power), PERCENT),
        ]),
    field('wallet', 'In wallet', token && draft.balanceOf(token), unit),
  ]);

  const amount = spend(draft, token);
  const id = { label: 'Lock ID' };
  // Curve's takes the time at which the lock ends, and Solidly's how long it lasts.
  const end: Partial<FormParam> = isNft
    ? { label: 'Lock for', meaning: { format: 'duration', evidence: 'template' } }
    : { label: 'Lock until', meaning: { format: 'date', evidence: 'template' } };
  addTab(draft, 'Lock', {
    'create_lock(uint256,uint256)': [amount, end],
    'createLock(uint256,uint256)': isNft ? [amount, end] : [amount],
  });
  if (isNft) {
    addTab(draft, 'Add', {
      'increase_amount(uint256,uint256)': [id, amount],
      'increaseAmount(uint256,uint256)': [id, amount],
    });
    addTab(draft, 'Extend', {
      'increase_unlock_time(uint256,uint256)': [id, end],
      'increaseUnlockTime(uint256,uint256)': [id, end],
    });
    draft.action('withdraw(uint256)', [id], 'Withdraw');
    return;
  }
  addTab(draft, 'Add', { 'increase_amount(uint256)': [amount] });
  addTab(draft, 'Extend', { 'increase_unlock_time(uint256)': [end] });
  draft.action('withdraw()', [], 'Withdraw');
  draft.event('Deposit(address,uint256,uint256,int128,uint256)', { 1: unit, 2: DATE, 4: DATE });
  draft.event('Withdraw(address,uint256,uint256)', { 1: unit, 2: DATE });
  draft.event('Supply(uint256,uint256)', { 0: unit, 1: unit });
}
