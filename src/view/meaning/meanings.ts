// Fills in what each parameter means from the names around it. A wrong unit is worse than none, so doubt gives none.
import { type Abi, type Address, ethAddress, getAddress, zeroAddress } from 'viem';
import {
  ACCOUNT,
  type ActionForm,
  type FormParam,
  type Meaning,
  type QueryForm,
  type ViewSchema,
} from '../../schema/schema.ts';
import { type Call, callOf, type Slot } from './call.ts';
import { isOwnDeadline, isUsersAddress, roleOf } from './defaults.ts';
import { ownTokenOf } from './own-token.ts';
import { type Quantity, quantityOf } from './quantity.ts';
import { siblingTokenOf } from './sibling-token.ts';
import { isOnOtherChain, isPath, isTokenSlot } from './token-slots.ts';
import { type Traits, traitsOf } from './traits.ts';

const DEFAULT_DEADLINE = '20 min';
/** Rules compare a parameter with its siblings, which only a hostile ABI has this many of. */
const MAX_PARAMETERS = 200;
/** No token lives at either, and contracts that take the native currency write it as one of them. */
const NATIVE_ADDRESSES: readonly Address[] = [getAddress(ethAddress), zeroAddress];

export function addMeanings(schema: ViewSchema, abi: Abi): ViewSchema {
  const traits = traitsOf(abi, schema.kind);
  return {
    ...schema,
    action_forms: schema.action_forms.map((form) => withMeanings(form, traits)),
    query_forms: schema.query_forms.map((form) => withMeanings(form, traits)),
  };
}

function withMeanings<Form extends ActionForm | QueryForm>(form: Form, traits: Traits): Form {
  if (form.params.length === 0 || sizeOf(form.params) > MAX_PARAMETERS) return form;
  const call = callOf(form);
  const quantities = call.leaves.map((slot) => (slot.bits > 0 ? quantityOf(slot, call, traits) : undefined));
  const amounts = call.leaves.filter((_, index) => isAmount(quantities[index]));
  let leaf = 0;

  function fill(slot: Slot): FormParam {
    const { param, members } = slot;
    if (members) return { ...param, components: members.map(fill) };
    const quantity = quantities[leaf++];
    if (isSettled(param)) return param;
    if (slot.type === 'address') return addressOf(slot, call, traits);
    if (!quantity) return param;
    if (isAmount(quantity)) {
      const meaning = amountOf(slot, quantity, amounts, call, traits);
      const role = roleOf(slot, meaning, amounts, call);
      return role ? { ...param, meaning, role } : { ...param, meaning };
    }
    const filled: FormParam = { ...param, meaning: { ...quantity, evidence: 'name' } };
    return quantity.format === 'date' && isOwnDeadline(slot, call) ? { ...filled, default: DEFAULT_DEADLINE } : filled;
  }

  return { ...form, params: call.slots.map(fill) };
}

function sizeOf(params: readonly FormParam[]): number {
  return params.reduce((size, { components }) => size + (components ? sizeOf(components) : 1), 0);
}

function isAmount(quantity: Quantity | undefined): boolean {
  return quantity?.format === 'tokenAmount' || quantity?.format === 'amount';
}

function isSettled({ meaning, default: preset, role, choices }: FormParam): boolean {
  return meaning.evidence !== 'type' || meaning.format === 'enum' || (preset ?? role ?? choices) !== undefined;
}

function addressOf(slot: Slot, call: Call, traits: Traits): FormParam {
  if (isTokenSlot(slot) || isPath(slot)) {
    if (isOnOtherChain(slot, call)) return slot.param;
    return { ...slot.param, meaning: { format: 'addressName', isToken: true, evidence: 'name' } };
  }
  if (!isUsersAddress(slot, call, traits)) return slot.param;
  return { ...slot.param, meaning: { format: 'addressName', evidence: 'name' }, default: ACCOUNT };
}

function amountOf(slot: Slot, { format }: Quantity, amounts: readonly Slot[], call: Call, traits: Traits): Meaning {
  const meaning: Meaning = { format, evidence: 'name' };
  // `amountWad` has 18 decimals whatever its token has. A bare `wad` is only a habit of naming.
  if (format === 'amount' || (slot.words.length > 1 && slot.words.includes('wad'))) return meaning;
  const tokenPath = siblingTokenOf(slot, amounts, call);
  if (tokenPath) return { ...meaning, tokenPath, ...(call.isPayable && { nativeAddresses: [...NATIVE_ADDRESSES] }) };
  const namesToken = call.leaves.some((other) => isTokenSlot(other) || isPath(other));
  if (namesToken || isOnOtherChain(slot, call)) return meaning;
  return { ...meaning, ...ownTokenOf(slot, call, traits) };
}
