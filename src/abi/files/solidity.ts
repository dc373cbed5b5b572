import parser from '@solidity-parser/parser';
import type { ASTNode, ContractDefinition, SourceUnit } from '@solidity-parser/parser/dist/src/ast-types.js';
import { messageOf } from '../../base/error.ts';
import { overLimit } from '../normalize.ts';
import type { Found } from './containers.ts';
import { cannotCompile, type Param, SolidityTypes } from './solidity-types.ts';
import { matchBrackets, unreadable } from './source.ts';

/** Not counting comments and spaces. The parser is slow, and the largest real interfaces are a tenth of this. */
const MAX_CODE = 200_000;
const FIRST_DECLARATION = /\b(?:interface|library|struct|enum|type|error|event|function) +[\w$]+\s*(?:[{(]|is\b)/;

type Item = { type: string; name: string | null; inputs: Param[]; [field: string]: unknown };

/** The ABI of each interface in a Solidity text, but for those that another one inherits and so includes. */
export function readSolidity(source: string, masked: string): Found[] {
  // Offering only the interfaces beside a contract would pass off its dependencies as the contract itself.
  const contract = /\bcontract +([\w$]+)\s*(?:\{|is\b)/.exec(masked)?.[1];
  if (contract) throw cannotCompile(`${contract} is a whole contract, and only interfaces are read.`);
  if (masked.replace(/\s+/g, '').length > MAX_CODE) throw overLimit(`${MAX_CODE} characters of Solidity`);
  matchBrackets(masked);

  const unit = parse(source, masked);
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

function parse(source: string, masked: string): SourceUnit {
  // Imports and pragmas add nothing that can be used here, and a title above them is not Solidity.
  const start = Math.max(0, masked.search(FIRST_DECLARATION));
  const skippedLines = source.slice(0, start).replace(/[^\n]+/g, '');
  try {
    return parser.parse(skippedLines + source.slice(start));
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
