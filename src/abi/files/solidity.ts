import parser from '@solidity-parser/parser';
import type { ASTNode, ContractDefinition, SourceUnit } from '@solidity-parser/parser/dist/src/ast-types.js';
import { messageOf } from '../../base/error.ts';
import { overLimit } from '../normalize.ts';
import type { Found } from './containers.ts';
import { cannotCompile, type Param, SolidityTypes } from './solidity-types.ts';
import { blank, lineAt, matchBrackets, unreadable } from './source.ts';

/** Not counting comments and spaces. The parser is slow, and the largest real interfaces are a tenth of this. */
const MAX_CODE = 200_000;
const FIRST_DECLARATION = /\b(?:interface|library|struct|enum|type|error|event|function) +[\w$]+\s*(?:[{(]|is\b)/;
/** An operator, or an array length that needs working out. On long expressions the parser can take minutes. */
const EXPRESSION = /[-+*/%!~&|^<?]|=(?!>)|\[(?![\d\s]*\])|\b(?:delete|new|return)\b/;
/** An interface, a function, a function type and an array make four. */
const MAX_BRACKET_DEPTH = 8;

type Item = { type: string; name: string | null; inputs: Param[]; [field: string]: unknown };

/** The ABI of each interface in a Solidity text, but for those that another one inherits and so includes. */
export function readSolidity(masked: string): Found[] {
  const unit = parse(declarationsOf(masked));
  const types = new SolidityTypes(unit);
  const interfaces = unit.children.filter(
    (node): node is ContractDefinition => node.type === 'ContractDefinition' && node.kind === 'interface',
  );
  if (!interfaces.length) throw cannotCompile('This Solidity text has no interface.');
  const inherited = new Set(interfaces.flatMap((node) => node.baseContracts.map((base) => base.baseName.namePath)));
  return interfaces
    .filter((node) => !inherited.has(node.name))
    .map((node) => ({ path: [node.name], items: itemsOf(node, types) }));
}

/** The text without its title, pragmas and imports, once it is known to hold nothing but declarations. */
function declarationsOf(masked: string): string {
  // Offering only the interfaces beside a contract would pass off its dependencies as the contract itself.
  const contract = /\bcontract +([\w$]+)\s*(?:\{|is\b)/.exec(masked)?.[1];
  if (contract) throw cannotCompile(`${contract} is a whole contract, and only interfaces are read.`);
  if (masked.replace(/\s+/g, '').length > MAX_CODE) throw overLimit(`${MAX_CODE} characters of Solidity`);

  const start = Math.max(0, masked.search(FIRST_DECLARATION));
  const code = blank(masked.slice(0, start)) + masked.slice(start).replace(/\b(?:pragma|import)\b[^;]*;?/g, blank);
  const expression = code.search(EXPRESSION);
  if (expression >= 0) throw cannotCompile(`Line ${lineAt(code, expression)} holds more than a plain declaration.`);
  matchBrackets(code, MAX_BRACKET_DEPTH);
  return code;
}

function parse(code: string): SourceUnit {
  try {
    return parser.parse(code);
  } catch (error) {
    const line = error instanceof parser.ParserError ? error.errors[0]?.line : undefined;
    throw unreadable(line ? `Line ${line} is not valid Solidity.` : `This is not valid Solidity: ${messageOf(error)}`);
  }
}

function itemsOf(node: ContractDefinition, types: SolidityTypes): Item[] {
  const items = new Map<string, Item>();
  // The lineage starts with the interface itself, so an override wins over what it overrides.
  for (const scope of types.lineage(node)) {
    for (const member of scope.subNodes as ASTNode[]) {
      const item = itemOf(member, scope, types);
      const key = item && `${item.type} ${item.name} ${item.inputs.map((input) => input.internalType)}`;
      if (key && !items.has(key)) items.set(key, item);
    }
  }
  return [...items.values()];
}

function itemOf(node: ASTNode, scope: ContractDefinition, types: SolidityTypes): Item | undefined {
  if (node.type === 'CustomErrorDefinition') {
    return { type: 'error', name: node.name, inputs: types.params(node.parameters, scope) };
  }
  if (node.type === 'EventDefinition') {
    return {
      type: 'event',
      name: node.name,
      inputs: types.params(node.parameters, scope),
      anonymous: node.isAnonymous,
    };
  }
  if (node.type !== 'FunctionDefinition') return undefined;
  return {
    type: node.isReceiveEther ? 'receive' : node.isFallback ? 'fallback' : 'function',
    name: node.name,
    inputs: types.params(node.parameters, scope),
    outputs: types.params(node.returnParameters ?? [], scope),
    stateMutability: node.stateMutability === 'constant' ? 'view' : node.stateMutability,
  };
}
