import { excerpt } from '../excerpt.ts';
import { MAX_TYPE_DEPTH, overLimit } from '../normalize.ts';
import { blank, maskSource, unreadable } from './source.ts';
import { Tokens } from './tokens.ts';

type Param = { name: string; type: string; indexed?: boolean; components?: Param[]; internalType?: string };
/** A use of a struct, which may be declared further down. */
type StructUse = { param: Param; name: string; line: number };

const KEYWORDS = ['function', 'event', 'error'];
const NAMELESS = ['constructor', 'fallback', 'receive'];
const MUTABILITIES = ['pure', 'view', 'payable', 'nonpayable'];
const MODIFIERS = [...MUTABILITIES, 'constant', 'anonymous', 'external', 'public', 'virtual', 'override'];
const PARAM_MODIFIERS = ['indexed', 'memory', 'calldata', 'payable'];
const ELEMENTARY = /^(?:address|bool|string|function|byte|bytes\d*|u?int\d*|u?fixed(?:\d+x\d+)?)$/;
const DECLARATION =
  /^\s*(?:(?:function|event|error)\s+[\w$]+\s*\(|(?:constructor|fallback|receive)\s*\(|struct\s+[\w$]+\s*\{|[\w$]+\((?![[{"'`]))/;

export function isSignature(text: string): boolean {
  return DECLARATION.test(text);
}

/** Whether a text is a list of signatures, perhaps under a title, and not a script that happens to open with a call. */
export function looksLikeSignatures(text: string): boolean {
  const code = withoutProse(text);
  return isSignature(code) && !/[="'`]/.test(code);
}

/** Blanks comments, headings, and title lines above the first declaration. */
function withoutProse(text: string): string {
  const code = maskSource(text.replace(/^[ \t]*#.*/gm, blank));
  const first = code.search(/[\w$]\(|[[{]|\b(?:function|event|error) +[\w$]+ *\(|\b(?:constructor|struct) /);
  const start = code.lastIndexOf('\n', first) + 1;
  return blank(code.slice(0, start)) + code.slice(start);
}

/**
 * Items from human-readable signatures, as ethers, viem, cast and Solidity each spell them. viem's parser takes only
 * its own spelling and spacing, and expands nested structs without bound.
 */
export function parseSignatures(text: string): Record<string, unknown>[] {
  const tokens = new Tokens(withoutProse(text));
  const structs = new Map<string, Param[]>();
  const uses: StructUse[] = [];
  const items: Record<string, unknown>[] = [];
  while (tokens.peek()) {
    if (tokens.take('struct')) readStruct(tokens, uses, structs);
    else items.push(readItem(tokens, uses));
    tokens.endDeclaration();
  }
  // Every use shares the struct's members, so the work stays linear however they nest.
  for (const { param, name, line } of uses) {
    param.components = structs.get(name);
    if (!param.components) {
      throw unreadable(
        `Line ${line}: the type ${excerpt(name)} is unknown. Write address for a contract, uint8 for an enum, or a struct's members in parentheses.`,
      );
    }
  }
  return items;
}

function readStruct(tokens: Tokens, uses: StructUse[], structs: Map<string, Param[]>): void {
  const name = tokens.name();
  if (structs.has(name)) throw unreadable(`The struct ${name} is declared twice.`);
  const members: Param[] = [];
  tokens.expect('{');
  while (!tokens.take('}')) {
    members.push(readParam(tokens, uses, 1));
    if (tokens.peek() !== '}') tokens.expect(';');
  }
  structs.set(name, members);
}

function readItem(tokens: Tokens, uses: StructUse[]): Record<string, unknown> {
  const keyword = tokens.peek(1) === '(' ? tokens.take(...NAMELESS) : tokens.take(...KEYWORDS);
  const name = keyword && NAMELESS.includes(keyword) ? undefined : tokens.name();
  const inputs = readParams(tokens, uses, 0);
  const modifiers = tokens.takeAll(MODIFIERS);
  // cast leaves `returns` out, as in `balanceOf(address)(uint256)`.
  const outputs = tokens.take('returns') || tokens.peek() === '(' ? readParams(tokens, uses, 0) : [];
  return {
    type: keyword ?? 'function',
    name,
    inputs,
    outputs,
    stateMutability: modifiers.find((modifier) => MUTABILITIES.includes(modifier)),
    constant: modifiers.includes('constant'),
    anonymous: modifiers.includes('anonymous'),
  };
}

function readParams(tokens: Tokens, uses: StructUse[], depth: number): Param[] {
  if (depth > MAX_TYPE_DEPTH) throw overLimit(`${MAX_TYPE_DEPTH} levels of nesting`);
  const params: Param[] = [];
  tokens.expect('(');
  while (!tokens.take(')')) {
    if (params.length) tokens.expect(',');
    params.push(readParam(tokens, uses, depth));
  }
  return params;
}

function readParam(tokens: Tokens, uses: StructUse[], depth: number): Param {
  const param: Param = { name: '', type: 'tuple' };
  if (tokens.take('tuple') || tokens.peek() === '(') param.components = readParams(tokens, uses, depth + 1);
  else if (ELEMENTARY.test(tokens.peek())) param.type = tokens.name();
  else {
    const use = { param, line: tokens.line(), name: tokens.name() };
    param.internalType = `struct ${use.name}`;
    uses.push(use);
  }
  tokens.take('payable');
  while (tokens.take('[')) {
    const dimension = `[${/^[1-9]\d*$/.test(tokens.peek()) ? tokens.next() : ''}]`;
    tokens.expect(']');
    param.type += dimension;
    if (param.internalType) param.internalType += dimension;
  }
  param.indexed = tokens.takeAll(PARAM_MODIFIERS).includes('indexed');
  // In `(address uint256)` a comma is missing: the second type is no name.
  if (tokens.atName() && !/^(?:address|bool|string|bytes\d*|u?int\d*)$/.test(tokens.peek())) param.name = tokens.name();
  return param;
}
