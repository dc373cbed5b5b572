// A function as the rules see it: its parameters with their names read, and what it sets out to do.
import type { ActionForm, FormParam, QueryForm } from '../../schema/schema.ts';
import { keyOf } from '../../schema/token-path.ts';
import { anyOf, type Name, nameOf, setOf, type Words, wordsOf } from './words.ts';

/** A parameter, or a tuple's member. */
export interface Slot extends Name {
  param: FormParam;
  /** As a `tokenPath` spells it. */
  path: string;
  /** The type without its list brackets. */
  type: string;
  /** The width of an unsigned or signed integer, and 0 for anything else. */
  bits: number;
  isList: boolean;
  /** It is a member of a tuple that is, or is itself inside, a list. */
  isInList: boolean;
  parent: Slot | undefined;
  /** The slots of the same tuple, itself included. */
  siblings: readonly Slot[];
  members: readonly Slot[] | undefined;
}

export interface Call {
  words: Words;
  verb: string;
  isWrite: boolean;
  isPayable: boolean;
  /** It changes settings, so its minimums and deadlines do not guard a trade. */
  isSetting: boolean;
  /** It carries a signature, which fixes the values that were signed. */
  isSigned: boolean;
  /** Some of its addresses and amounts may belong to another chain. */
  isCrossChain: boolean;
  slots: readonly Slot[];
  /** Every slot that is not a tuple, at any depth. */
  leaves: readonly Slot[];
}

const SETTING_VERBS = setOf(`set update change configure config init initialize initialise commit ramp register edit
  propose schedule enable`);
const saysSignature = anyOf('signature signatures sig sigs permit r vs');
const saysOtherChain = anyOf('chain chains eid domain l1 l2 remote bridge crosschain xchain lz');

export function callOf(form: ActionForm | QueryForm): Call {
  // What a function supports, such as tokens with a fee on transfer, is not what it does.
  const words = wordsOf(form.fn_name.replace(/(?<=.)Supporting[A-Z].*/, ''));
  const verb = words[0] ?? '';
  const leaves: Slot[] = [];
  const slots = slotsOf(form.params, undefined, leaves);
  const isWrite = 'prominence' in form;
  return {
    words,
    verb,
    isWrite,
    isPayable: isWrite && form.value !== undefined,
    isSetting: SETTING_VERBS.has(verb),
    isSigned: saysSignature(words) || leaves.some((slot) => saysSignature(slot.words)),
    isCrossChain: saysOtherChain(words) || leaves.some((slot) => saysOtherChain(slot.words)),
    slots,
    leaves,
  };
}

function slotsOf(params: readonly FormParam[], parent: Slot | undefined, leaves: Slot[]): Slot[] {
  const prefix = parent ? `${parent.path}${'.[]'.repeat(depthOf(parent))}.` : '';
  const siblings: Slot[] = [];
  for (const [index, param] of params.entries()) {
    const bracket = param.abi_type.indexOf('[');
    const type = bracket < 0 ? param.abi_type : param.abi_type.slice(0, bracket);
    const { words, side, bound, subject } = nameOf(param.name);
    const slot: Slot = {
      words,
      side,
      bound,
      subject,
      param,
      path: prefix + keyOf(params, index),
      type,
      bits: type.includes('int') ? Number(type.slice(type.indexOf('t') + 1)) || 256 : 0,
      isList: bracket >= 0,
      isInList: parent !== undefined && (parent.isList || parent.isInList),
      parent,
      siblings,
      members: undefined,
    };
    siblings.push(slot);
    if (param.components) slot.members = slotsOf(param.components, slot, leaves);
    else leaves.push(slot);
  }
  return siblings;
}

/** How many lists deep a slot's own type is. */
export function depthOf(slot: Slot): number {
  return slot.isList ? slot.param.abi_type.split('[').length - 1 : 0;
}

/** Whether a tuple around the slot passes the test. */
export function isWithin(slot: Slot, test: (tuple: Slot) => boolean): boolean {
  return slot.parent !== undefined && (test(slot.parent) || isWithin(slot.parent, test));
}
