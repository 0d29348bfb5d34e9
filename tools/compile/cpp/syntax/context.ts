/** The state of lowering, and what each name in the source stands for. */
import ts from "typescript";
import { lineOf, type Source } from "./sources.ts";
import {
  type ClassNode,
  type Constant,
  type Expression,
  type Form,
  type FunctionNode,
  type Label,
  type Place,
  type Program,
  Scope,
  Variable,
} from "./tree.ts";

/** The functions of `podium/host/` that the runtime has its own version of. Others are compiled like any code. */
const NATIVE_FILES = new Map([
  ["podium/host/process.ts", /./],
  ["podium/host/numbers.ts", /^(div|mul|mulMod|toInt|min|max|abs|leadingZeros|trailingZeros|countOnes)$/],
]);

/** What `this`, `super` and `arguments` refer to. */
export interface Receiver {
  node?: FunctionNode;
  class?: ClassNode;
  /** In a static member, the class. */
  statics?: ts.ClassLikeDeclaration;
}

/** Where lowering has got to. */
export class Context {
  source!: Source;
  scope: Scope;
  receiver: Receiver = {};
  /** What a jump may refer to, innermost last. */
  targets: { label: Label; names: string[]; accepts: "loop" | "switch" | "name" }[] = [];
  private readonly scopes = new Map<ts.Node, Scope>();
  private readonly variables = new Map<ts.Symbol | string, Variable>();

  constructor(readonly program: Program, readonly sources: Source[], readonly checker: ts.TypeChecker) {
    this.scope = program.main.scope;
    for (const { file } of sources) this.scopes.set(file, this.scope);
  }

  placeOf(node: ts.Node): Place {
    return { module: this.source.module, line: lineOf(node) };
  }

  /** Gives an expression the place of `node`. */
  at<F extends Form>(node: ts.Node, form: F): F & { place: Place } {
    return { ...form, place: this.placeOf(node) };
  }

  constant(node: ts.Node, value: Constant): Expression {
    return this.at(node, { kind: "constant", value });
  }

  read(node: ts.Node, variable: Variable): Expression {
    return this.at(node, { kind: "variable", variable });
  }

  unsupported(node: ts.Node, message: string): Expression {
    return this.at(node, { kind: "unsupported", message });
  }

  /** Appends to `steps` the declaration of a temporary that holds `value`, and returns a way to read it. */
  hold(node: ts.Node, name: string, value: Expression, steps: Expression[]): () => Expression {
    const variable = new Variable(name, this.scope);
    steps.push(this.at(node, { kind: "declare", variable, value }));
    return () => this.read(node, variable);
  }

  /** Runs `lower` inside `scope`, which holds what `node` declares. */
  within<T>(node: ts.Node | undefined, scope: Scope, lower: () => T): T {
    const outer = this.scope;
    if (node) this.scopes.set(node, scope);
    this.scope = scope;
    const result = lower();
    this.scope = outer;
    return result;
  }

  newScope(repeats = false): Scope {
    return new Scope(this.scope.owner, this.scope, repeats || this.scope.repeats);
  }

  /** What a name or a path of names declares, seen through imports. */
  symbolOf(node: ts.Node): ts.Symbol | undefined {
    const { parent } = node;
    const symbol = ts.isShorthandPropertyAssignment(parent) && parent.name === node
      ? this.checker.getShorthandAssignmentValueSymbol(parent)
      : this.checker.getSymbolAtLocation(node);
    if (!symbol || !(symbol.flags & ts.SymbolFlags.Alias)) return symbol;
    const target = this.checker.getAliasedSymbol(symbol);
    return target.declarations?.length ? target : symbol;
  }

  /** The label of the module that holds `node`. */
  moduleLabelOf(node: ts.Node): string | undefined {
    return this.sources.find(({ file }) => file === node.getSourceFile())?.module.label;
  }

  /** The variable that a declaration's name stands for. */
  declared(name: ts.Node): Variable {
    const { parent } = name;
    const symbol = ts.isParameter(parent) && ts.isParameterPropertyDeclaration(parent, parent.parent)
      ? this.checker.getSymbolsOfParameterPropertyDeclaration(parent, name.getText())[0]
      : this.symbolOf(name);
    return symbol ? this.variableOf(symbol) : new Variable(name.getText(), this.scope);
  }

  variableOf(symbol: ts.Symbol): Variable {
    const known = this.variables.get(symbol);
    if (known) return known;
    const declaration = symbol.valueDeclaration ?? symbol.declarations![0];
    const root = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
    const isVar = ts.isVariableDeclaration(root) && ts.isVariableDeclarationList(root.parent) &&
      !(root.parent.flags & ts.NodeFlags.BlockScoped);
    let holder = declaration.parent;
    while (!this.scopes.has(holder)) holder = holder.parent;
    const scope = this.scopes.get(holder)!;
    const name = ts.getNameOfDeclaration(declaration)?.getText() ?? symbol.name;
    const owner = ts.isClassElement(declaration) || ts.isEnumMember(declaration)
      ? `${ts.getNameOfDeclaration(declaration.parent as ts.Declaration)?.getText() ?? ""}_`
      : "";
    const variable = new Variable(owner + name, isVar ? scope.owner.scope : scope);
    variable.isConstant = !!(root.parent.flags & ts.NodeFlags.Const) && !ts.isCaseBlock(holder);
    // A jump to a later case of a switch passes over what an earlier one declares.
    variable.hoisted = isVar || ts.isCaseBlock(holder);
    this.variables.set(symbol, variable);
    return variable;
  }

  /** The value of an identifier. */
  resolve(name: ts.Identifier): Expression {
    const symbol = this.symbolOf(name);
    if (symbol?.declarations?.some((declaration) => !isAmbient(declaration))) return this.valueOf(name, symbol);
    const variable = this.program.prelude.get(`global ${name.text}`) ?? this.implicitGlobal(name);
    return variable ? this.read(name, variable) : this.at(name, { kind: "builtin", path: name.text });
  }

  /** The value of a declared symbol. */
  valueOf(node: ts.Node, symbol: ts.Symbol): Expression {
    const declaration = symbol.valueDeclaration ?? symbol.declarations![0];
    if (symbol.flags & ts.SymbolFlags.Alias) return this.at(node, { kind: "builtin", path: importedPath(declaration) });
    if (symbol.flags & ts.SymbolFlags.Module && !(symbol.flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Class))) {
      return this.unsupported(node, "a module or namespace is used as a value; name its members");
    }
    if (NATIVE_FILES.get(this.moduleLabelOf(declaration) ?? "")?.test(symbol.name)) {
      return this.at(node, { kind: "builtin", path: `host.${symbol.name}` });
    }
    return this.read(node, this.variableOf(symbol));
  }

  /** The member of a module, namespace, enum or class that a path such as `Colour.Red` names. */
  staticMember(node: ts.PropertyAccessExpression): ts.Symbol | undefined {
    const { expression } = node;
    const holder = expression.kind === ts.SyntaxKind.ThisKeyword
      ? this.receiver.statics?.name && this.symbolOf(this.receiver.statics.name)
      : ts.isPropertyAccessExpression(expression)
      ? this.staticMember(expression)
      : ts.isIdentifier(expression) && this.symbolOf(expression);
    const holders = ts.SymbolFlags.ValueModule | ts.SymbolFlags.Enum | ts.SymbolFlags.Class;
    if (!holder || !(holder.flags & holders) || node.name.text === "prototype") return undefined;
    const member = this.symbolOf(node.name);
    return member?.declarations?.some((declaration) => !isAmbient(declaration)) ? member : undefined;
  }

  /** In a script, assigning to a name that was never declared makes a global. */
  private implicitGlobal(name: ts.Identifier): Variable | undefined {
    const assigns = (node: ts.Node): boolean =>
      ts.isIdentifier(node) ? node.text === name.text && isAssigned(node) : !!ts.forEachChild(node, assigns);
    if (!this.variables.has(name.text)) {
      if (!/\.c?js$/.test(this.source.module.path) || !assigns(this.source.file)) return undefined;
      this.variables.set(name.text, Object.assign(new Variable(name.text, this.program.main.scope), { hoisted: true }));
    }
    return this.variables.get(name.text);
  }
}

/** Whether all of a module's exports come from the runtime, so that its own code is left out. */
export function isNativeModule(label: string): boolean {
  return label === "podium/host/process.ts" || label === "podium/host/_baked.ts";
}

/** Whether a declaration only describes something: a type, or anything under `declare`. */
export function isAmbient(node: ts.Node): boolean {
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || !!ts.findAncestor(
    node,
    (outer) => ts.canHaveModifiers(outer) && hasModifier(outer, ts.SyntaxKind.DeclareKeyword),
  );
}

/** Whether `node` is written with a keyword such as `static`. */
export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some((modifier) => modifier.kind === kind);
}

function isAssigned(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isArrayLiteralExpression(parent) || ts.isSpreadElement(parent)) return isAssigned(parent);
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  return ts.isBinaryExpression(parent) && parent.left === node &&
    parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** The path of the module that `require` or `import` names, when it is none of the program's own. */
export function modulePath(specifier: string): string {
  const name = specifier.replace(/^node:/, "");
  return /^(fs|process|readline|console|util|assert|perf_hooks|os|buffer|events)(\/|$)/.test(name)
    ? name.replace(/\/(promises|strict)$/, "")
    : `package ${specifier}`;
}

function importedPath(declaration: ts.Declaration): string {
  const statement = ts.findAncestor(declaration, ts.isStatement)!;
  const specifier = ts.isImportEqualsDeclaration(statement) && ts.isExternalModuleReference(statement.moduleReference)
    ? statement.moduleReference.expression
    : (statement as ts.ImportDeclaration).moduleSpecifier;
  const path = modulePath(specifier && ts.isStringLiteral(specifier) ? specifier.text : declaration.getText());
  return ts.isImportSpecifier(declaration) ? `${path}.${(declaration.propertyName ?? declaration.name).text}` : path;
}
