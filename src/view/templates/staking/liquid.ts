import { zeroAddress } from 'viem';
import { div, mul, pow10 } from '../../../schema/expr.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { ownAmount } from '../erc20.ts';
import { ADDRESS, addFeed, field, NATIVE, setUnits } from '../kit/fields.ts';
import { addTab, paidInNative, preset, spend } from '../kit/params.ts';
import { addressFrom, getterOf, nativeBalanceOf, number, other, yours } from '../kit/reads.ts';
import { inToken } from '../parts.ts';

/** Each turns a number of shares into what they are worth, so no scale has to be known. */
const CONVERSIONS = 'getPooledEthByShares getPooledAvaxByShares getEthValue getStETHByWstETH getEETHByWeETH';
const SAMPLE = 10n ** 18n;

/** Liquid staking tokens, such as stETH, rETH and sAVAX, and their wrappers. */
export function liquidTemplate(draft: SchemaDraft): void {
  const { address } = draft;
  const own = inToken(address);
  const token = draft.token(address);
  const isWrapper = draft.has('unwrap(uint256)');
  const wrapped = isWrapper ? addressFrom(draft, 'stETH eETH') : undefined;
  const unit = isWrapper ? inToken(wrapped) : NATIVE;
  const conversion = getterOf(draft, CONVERSIONS, 'uint256');
  const sample = conversion ? draft.own(conversion, String(SAMPLE)) : undefined;
  // The balance of a rebasing token grows, and its shares are counted apart.
  const shares = yours(draft, 'sharesOf');
  const balance = draft.balanceOf(address);
  const per = shares ? 'share' : token?.decimals === 18 && token.symbol;

  draft.token(wrapped);
  if (token) draft.schema.title = token.symbol;
  draft.group('Staking', [
    field('total_staked', 'Total staked', number(draft, 'getTotalPooledEther totalPooledAvax'), NATIVE, {
      prominence: 'headline',
    }),
    field(
      'rate',
      'Exchange rate',
      per ? sample : undefined,
      { ...unit, suffix: `per ${per}` },
      { note: "The protocol's own rate. The market's price may differ." },
    ),
    field('totalSupply', 'Total supply', number(draft, 'totalSupply'), own),
    field('stake_limit', 'Room for stakes', number(draft, 'getCurrentStakeLimit'), NATIVE),
    field('paused', 'Staking paused', other(draft, 'isStakingPaused mintingPaused', 'bool'), { format: 'Flag' }),
  ]);
  draft.group('Yours', [
    field('balance', 'Balance', balance, own),
    field('worth', 'Worth', shares ? undefined : sample && div(mul(balance, sample), pow10(18)), unit),
    field('wallet', 'In wallet', isWrapper ? wrapped && draft.balanceOf(wrapped) : nativeBalanceOf(draft), unit),
  ]);

  paidInNative(addTab(draft, 'Stake', { 'submit(address)': [preset('Referral', zeroAddress)], 'submit()': [] }));
  draft.action('wrap(uint256)', [spend(draft, wrapped)], 'Wrap');
  draft.action('unwrap(uint256)', [ownAmount(draft, 'Amount')], 'Unwrap');
  draft.action('transfer(address,uint256)', [], 'Send');
  setUnits(draft, 'getBufferedEther', NATIVE);
  addFeed(draft, 'Recent stakes', /^Submitted\(address,uint256,/, [
    ['Amount', 1, NATIVE],
    ['From', 0, ADDRESS],
  ]);
}
