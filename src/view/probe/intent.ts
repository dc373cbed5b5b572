import type { ActionForm } from '../../schema/schema.ts';
import { anyOf, wordsOf } from '../meaning/words.ts';

/** What a function's name promises: to take tokens in, to give them back, to cost nothing, or to allow a spender. */
export type Intent = 'deposit' | 'exit' | 'free' | 'approval';

const saysApproval = anyOf('approve approval permit allowance allow authorize authorization operator');
const saysDeposit = anyOf('deposit stake supply');
/** A name with one of these admits to a payment, whatever else it says. */
const saysPayment = anyOf(`restake lock relock mint buy pay repay swap exchange zap add fund donate migrate convert wrap
  burn liquidate liquidation bridge send transfer sell invest reinvest compound notify distribute bribe top queue request`);
const saysExit = anyOf('withdraw redeem unstake exit');
const saysFree = anyOf(`claim harvest collect reward rewards airdrop refund verify validate connect sync refresh check
  checkpoint poke accrue security login`);

export function intentOf({ fn_name, guess }: ActionForm): Intent | undefined {
  const words = guess === 'unnamed' ? [] : wordsOf(fn_name);
  if (saysDeposit(words)) return 'deposit';
  if (saysApproval(words)) return 'approval';
  if (saysPayment(words)) return undefined;
  if (saysExit(words)) return 'exit';
  // `setRewards` and `increaseReward` fund a reward, so the promise must be in the verb.
  return saysFree(words.slice(0, 1)) || (words[0] === 'get' && saysFree(words)) ? 'free' : undefined;
}
