import type { Address } from 'viem';
import { listedToken } from '../../chain/tokens.ts';
import { findToken, shortAddress } from '../../schema/format.ts';
import type { ActionForm, FormParam, ViewSchema } from '../../schema/schema.ts';
import { anyOf, wordsOf } from '../meaning/words.ts';
import type { Act } from './findings.ts';
import { intentOf } from './intent.ts';

/** A deposit that is counted in these may well cost more than its number. */
const saysOtherUnit = anyOf('share shares id ids count lp liquidity mint out units quantity');

export function nameOfToken({ tokens, contract }: ViewSchema, address: Address): string {
  const token = findToken(tokens, address) ?? listedToken(contract?.chain_id ?? 0, address);
  return token?.symbol ?? `token ${shortAddress(address)}`;
}

/** A sentence for each act that the function's name does not prepare anyone for. */
export function warningsOf(schema: ViewSchema, form: ActionForm, acts: readonly Act[]): string[] {
  const intent = intentOf(form);
  return acts.flatMap((act) => {
    if (act.kind === 'credits') {
      return intent === 'deposit' ? `In a test run, this credited ${act.other} instead of you.` : [];
    }
    if (act.kind === 'forwards') {
      const sentence = `In a test run, this sent your tokens to ${act.other} and recorded nothing for you.`;
      return intent === 'deposit' ? sentence : [];
    }
    const token = act.token ? nameOfToken(schema, act.token) : 'tokens';
    if (act.kind === 'approves') {
      const isUnexpected = act.spender ? intent !== 'approval' : intent === 'free' || intent === 'exit';
      return isUnexpected ? `In a test run, this let ${act.spender ?? 'the address given'} spend your ${token}.` : [];
    }
    const took = `In a test run, this took ${act.size === 'all' ? `all your ${token}` : `${token} from you`}`;
    if (intent === 'free') return `${took}, although its name says otherwise.`;
    // Routers take a receipt in order to withdraw, and some deposits take a whole balance. Both give something back.
    if (act.isUnrequited && (intent === 'exit' || (act.size === 'all' && !intent && !namesAll(form)))) {
      return `${took} and gave nothing back.`;
    }
    const hasAmount = form.params.some((param) => /^uint\d+$/.test(param.abi_type));
    const isExcess = act.size !== 'some' && hasAmount && !form.params.some(isInOtherUnit) && !namesAll(form);
    return intent === 'deposit' && isExcess ? `In a test run, this took more ${token} than the amount given.` : [];
  });
}

function namesAll({ fn_name }: ActionForm): boolean {
  return wordsOf(fn_name).includes('all');
}

function isInOtherUnit({ name, abi_type, role }: FormParam): boolean {
  return abi_type.startsWith('uint') && role !== 'minimum' && saysOtherUnit(wordsOf(name));
}
