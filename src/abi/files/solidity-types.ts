import type {
  ASTNode,
  ContractDefinition,
  SourceUnit,
  StructDefinition,
  TypeName,
  VariableDeclaration,
} from '@solidity-parser/parser/dist/src/ast-types.js';
import { MAX_TYPE_DEPTH, overLimit } from '../normalize.ts';
import { unreadable } from './source.ts';

type AbiType = { type: string; internalType: string; components?: Param[]; variants?: string[] };
export type Param = AbiType & { name: string; indexed: boolean };
/** The interface or library that a name is used in, or none at the top of the file. */
type Scope = ContractDefinition | undefined;
type Declared = { node: ASTNode; scope: Scope };

/** The one kind of imported name that is surely a contract. Any other could as well be an enum or a struct. */
const STANDARD_INTERFACE = /^IERC\d+(?:Metadata|Permit|Enumerable|Receiver|Upgradeable)*$/;
const TYPE_DECLARATIONS = ['ContractDefinition', 'StructDefinition', 'EnumDefinition', 'TypeDefinition'];
/** Every lookup walks the ancestors. Real interfaces have a handful. */
const MAX_ANCESTORS = 64;

export function cannotCompile(reason: string): Error {
  return unreadable(
    `${reason} Paste the compiled ABI instead: a build artifact, or \`forge inspect NAME abi --json\`.`,
  );
}

/** Resolves the types of one Solidity text to ABI types, by the language's scoping rules. */
export class SolidityTypes {
  private readonly declared = new Map<string, Declared>();
  private readonly members = new Map<StructDefinition, Param[]>();

  constructor(unit: SourceUnit) {
    for (const node of unit.children) {
      this.declare(node, undefined);
      if (node.type === 'ContractDefinition') for (const child of node.subNodes) this.declare(child as ASTNode, node);
    }
  }

  /** An interface, then all that it inherits. */
  lineage(start: ContractDefinition): Set<ContractDefinition> {
    const lineage = new Set([start]);
    for (const heir of lineage) {
      for (const { baseName } of heir.baseContracts) {
        const base = this.declared.get(baseName.namePath)?.node;
        if (base?.type !== 'ContractDefinition') {
          throw cannotCompile(`${heir.name} inherits ${baseName.namePath}, which is not in this text.`);
        }
        if (lineage.add(base).size > MAX_ANCESTORS) throw overLimit(`${MAX_ANCESTORS} inherited interfaces`);
      }
    }
    return lineage;
  }

  params(variables: readonly VariableDeclaration[], scope: Scope, depth = 0): Param[] {
    return variables.map(({ name, isIndexed, typeName }) => ({
      name: name ?? '',
      indexed: isIndexed,
      ...this.resolve(typeName, scope, depth),
    }));
  }

  private declare(node: ASTNode, scope: Scope): void {
    if (!TYPE_DECLARATIONS.includes(node.type) || !('name' in node)) return;
    const name = qualify(scope, String(node.name));
    if (this.declared.has(name)) throw cannotCompile(`${name} is declared twice.`);
    this.declared.set(name, { node, scope });
  }

  private resolve(typeName: TypeName | null, scope: Scope, depth: number): AbiType {
    if (depth > MAX_TYPE_DEPTH) throw overLimit(`${MAX_TYPE_DEPTH} levels of nesting`);
    switch (typeName?.type) {
      case 'ElementaryTypeName':
        return { type: typeName.name, internalType: typeName.name.replace(/^u?int$/, '$&256') };
      case 'FunctionTypeName':
        return { type: 'function', internalType: 'function' };
      case 'UserDefinedTypeName':
        return this.resolveName(typeName.namePath, scope, depth);
      case 'ArrayTypeName': {
        const { length } = typeName;
        const size = length?.type === 'NumberLiteral' && !length.subdenomination ? length.number : '';
        if (length && !/^[1-9]\d*$/.test(size)) throw cannotCompile("An array's length is not a plain number.");
        const element = this.resolve(typeName.baseTypeName, scope, depth + 1);
        return { ...element, type: `${element.type}[${size}]`, internalType: `${element.internalType}[${size}]` };
      }
      default:
        throw cannotCompile('A mapping cannot be passed to or from a contract.');
    }
  }

  private resolveName(path: string, from: Scope, depth: number): AbiType {
    const { node, scope } = this.lookUp(path, from) ?? {};
    if (node?.type === 'StructDefinition') {
      // Every use shares the struct's members, so the work stays linear however they nest.
      const components = this.members.get(node) ?? this.params(node.members, scope, depth + 1);
      this.members.set(node, components);
      return { type: 'tuple', internalType: `struct ${qualify(scope, node.name)}`, components };
    }
    if (node?.type === 'EnumDefinition') {
      const variants = node.members.map((member) => member.name);
      return { type: 'uint8', internalType: `enum ${qualify(scope, node.name)}`, variants };
    }
    if (node?.type === 'TypeDefinition') return { type: node.definition.name, internalType: qualify(scope, node.name) };
    if (node || STANDARD_INTERFACE.test(path)) return { type: 'address', internalType: `contract ${path}` };
    throw cannotCompile(`The type ${path} is not declared in this text.`);
  }

  private lookUp(path: string, from: Scope): Declared | undefined {
    const [first = '', member] = path.split('.');
    const owner = member ? this.declared.get(first)?.node : from;
    for (const scope of owner?.type === 'ContractDefinition' ? this.lineage(owner) : []) {
      const found = this.declared.get(qualify(scope, member ?? first));
      if (found) return found;
    }
    return this.declared.get(path);
  }
}

function qualify(scope: Scope, name: string): string {
  return scope ? `${scope.name}.${name}` : name;
}
