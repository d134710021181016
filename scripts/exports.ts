// Asks the TypeScript compiler what a module exports. The API reference is built on this.
import type * as Ast from 'typescript/ast' with { 'resolution-mode': 'import' };
import type * as Compiler from 'typescript/sync' with { 'resolution-mode': 'import' };

// These are ES modules, which Node loads through require and the compiler refuses to import here.
export const ast = require('typescript/ast') as typeof Ast;
const { API, SymbolFlags } = require('typescript/sync') as typeof Compiler;

export interface Member {
  readonly name: string;
  /** The interface or class that declares it, which for an inherited member is not the one that has it. */
  readonly owner: string;
  readonly optional: boolean;
  /** As written in the source. */
  readonly type: string;
  readonly doc: string;
}

export interface Export {
  readonly name: string;
  readonly kind: 'class' | 'interface' | 'function' | 'type';
  readonly file: string;
  readonly doc: string;
  /** How a class or a function is called, or what a type stands for. */
  readonly signature?: string;
  readonly members: readonly Member[];
}

/** Runs `work` with a compiler that has loaded these files. */
export function withProgram<T>(files: readonly string[], work: (program: Compiler.Program) => T): T {
  const api = new API();
  try {
    const { options } = api.parseCommandLine(['--strict', '--module', 'node16', '--target', 'es2023']);
    return work(api.createProgram(files, options));
  } finally {
    api.close();
  }
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

const docOf = (node: Ast.Node): string =>
  (node.jsDoc?.at(-1)?.getText() ?? '').replace(/^\/\*\*|\*\/$|^ *\* ?(?!\/)/gm, '').trim();

/** The member that a property stands for, unless another package declares it. */
export function memberOf(symbol: Compiler.Symbol, root: string): Member | undefined {
  const node = symbol.declarations[0]?.resolve();
  if (!node || /^[#_]/.test(symbol.name)) return undefined;
  const { fileName } = node.getSourceFile();
  if (!fileName.startsWith(root) || fileName.slice(root.length).includes('node_modules/')) return undefined;
  const { name } = node.parent as Ast.Node & { readonly name?: Ast.Node };
  const { type } = node as Ast.Node & { readonly type?: Ast.Node };
  const optional = (symbol.flags & SymbolFlags.Optional) !== 0;
  return {
    name: symbol.name,
    owner: name?.getText() ?? '',
    optional,
    type: oneLine(type?.getText() ?? ''),
    doc: docOf(node),
  };
}

function describe(node: Ast.Node, name: string): Pick<Export, 'kind' | 'signature'> {
  const list = (parameters: readonly Ast.Node[] = []): string => parameters.map((p) => oneLine(p.getText())).join(', ');
  if (ast.isClassDeclaration(node)) {
    const { parameters } = node.members.find(ast.isConstructorDeclaration) ?? {};
    return { kind: 'class', signature: `new ${name}(${list(parameters)})` };
  }
  if (ast.isFunctionDeclaration(node))
    return { kind: 'function', signature: `${name}(${list(node.parameters)}): ${node.type?.getText()}` };
  if (ast.isTypeAliasDeclaration(node)) return { kind: 'type' };
  if (ast.isInterfaceDeclaration(node)) return { kind: 'interface' };
  throw new Error(
    `${name} is exported, but is no class, function, interface or type. Teach scripts/exports.ts its kind.`,
  );
}

/** The exports of `entry`, in the order of their names. `root` is the package's folder. */
export function exportsOf(program: Compiler.Program, entry: string, root: string): Export[] {
  const { checker } = program.getProject();
  const module = checker.getSymbolAtLocation(program.getSourceFile(entry)!)!;
  const found = checker.getExportsOfModule(module).map((exported): Export => {
    const { name } = exported;
    const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const node = symbol.declarations[0]!.resolve()!;
    const described = describe(node, name);
    const common = { name, file: node.getSourceFile().fileName, doc: docOf(node), ...described, members: [] };
    if (described.kind === 'function') return common;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (described.kind === 'type') {
      const choices = type.isUnionType() ? type.getTypes().filter((each) => each.isStringLiteralType()) : [];
      return { ...common, signature: choices.map(({ value }) => `'${value}'`).join(' | ') || undefined };
    }
    return { ...common, members: checker.getPropertiesOfType(type).flatMap((each) => memberOf(each, root) ?? []) };
  });
  return found.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}
