/** Finds how each variable is used, once the whole program is lowered. */
import { findUnsetReads } from "./assigned.ts";
import {
  type Block,
  childrenOf,
  ClassNode,
  contains,
  type ExpressionOf,
  type FunctionNode,
  isNullishLiteral,
  type Node,
  type Program,
  type Scope,
  type Statement,
  storesTo,
  Use,
  Variable,
} from "./tree.ts";

type Read = ExpressionOf<"variable">;

/** A function; or the constructor and the members of a class, or of a function with a prototype. */
function functionsOf(node: FunctionNode | ClassNode): FunctionNode[] {
  if (node instanceof ClassNode) return [node.create, ...node.members.values()];
  return node.constructs && !node.isMethod ? functionsOf(node.constructs) : [node];
}

/** The functions that are written as expressions in `node`, but not those inside them. */
function literalsIn(node: Node): FunctionNode[] {
  return node.kind === "function" || node.kind === "class"
    ? functionsOf(node.node)
    : childrenOf(node).flatMap(literalsIn);
}

/** The scopes of a function that hold statements. */
function blocksOf(node: FunctionNode): Block[] {
  const inside = (inner: Node): Block[] => [
    ...Object.values(inner).filter((part): part is Block => part?.constructor === Object && "body" in part),
    ...inner.kind === "loop" || inner.kind === "switch" ? [{ scope: inner.scope, body: [] }] : [],
    ...childrenOf(inner).flatMap(inside),
  ];
  return [node, ...node.body.flatMap(inside)];
}

/** The functions that are declared in a function by name, and so may run at any time. */
function declaredIn(node: FunctionNode): FunctionNode[] {
  const fixed = blocksOf(node).flatMap(({ scope }) => scope.variables).flatMap(({ fixed }) => fixed ?? []);
  return [...new Set(fixed.flatMap(functionsOf))];
}

class UsageFinder {
  private readonly reads = new Map<FunctionNode, Read[]>();

  /** Every mention of a variable in a node, those in nested functions too. */
  readsIn(node: Node): Read[] {
    if (node.kind === "variable") return [node];
    if (node.kind === "function" || node.kind === "class") {
      return functionsOf(node.node).flatMap((inner) => this.readsOf(inner));
    }
    return childrenOf(node).flatMap((child) => this.readsIn(child));
  }

  readsOf(node: FunctionNode): Read[] {
    if (!this.reads.has(node)) {
      const nested = declaredIn(node).flatMap((inner) => this.readsOf(inner));
      this.reads.set(node, [...node.body.flatMap((statement) => this.readsIn(statement)), ...nested]);
    }
    return this.reads.get(node)!;
  }

  mentionedBy(nodes: FunctionNode[]): Set<Variable> {
    return new Set(nodes.flatMap((node) => this.readsOf(node)).map(({ variable }) => variable));
  }

  run(node: FunctionNode, extra: FunctionNode[] = []): void {
    const declared = [...declaredIn(node), ...extra];
    const nested = new Set([...declared, ...node.body.flatMap(literalsIn)]);
    const [shared, captured] = [this.mentionedBy(declared), this.mentionedBy([...nested])];
    for (const block of blocksOf(node)) this.splitVariables(block, shared);
    findUnsetReads(node, (inner) => this.mentionedBy([inner]));
    for (const variable of shared) {
      // A declared function is taken to run after the declarations around it, but not after any other assignment.
      const setsIt = (statement: Statement): boolean =>
        statement.kind === "evaluate" && statement.value.kind === "assign" &&
        statement.value.target.kind === "variable" && statement.value.target.variable === variable;
      if (variable.scope.owner === node && variable.hoisted && !node.body.some(setsIt)) variable.maybeUnset = true;
    }
    for (const { body } of blocksOf(node)) {
      body.forEach((statement, i) => {
        if (statement.kind !== "evaluate" || statement.value.kind !== "declare") return;
        const { variable, value } = statement.value;
        if (!value) variable.maybeUnset ||= shared.has(variable);
        else if (value.kind === "function" && !variable.reassigned && !variable.previous) variable.fixed = value.node;
        else if (!markFirstRead(variable, body.slice(i + 1)) && !captured.has(variable)) variable.demand = Use.Spare;
      });
    }
    for (const variable of node.parameters) {
      const reads = this.readsOf(node).filter((read) => read.variable === variable);
      variable.isWrapped = reads.length === 1 &&
        node.body.some((statement) => contains(statement, (inner) => wraps(inner, reads[0])));
    }
    node.body.forEach(noteTests);
    for (const inner of nested) this.run(inner);
  }

  /** Makes each assignment that is a statement of the variable's own block declare a new variable. */
  private splitVariables({ scope, body }: Block, shared: Set<Variable>): void {
    body.forEach((statement, i) => {
      if (statement.kind !== "evaluate" || statement.value.kind !== "assign") return;
      const { target, value, place } = statement.value;
      if (target.kind !== "variable" || !isSplittable(target.variable, scope) || shared.has(target.variable)) return;
      const old = target.variable;
      if (this.mentionedBy(body.slice(0, i + 1).flatMap(literalsIn)).has(old)) return;
      const variable = Object.assign(new Variable(old.name, scope), { previous: old });
      statement.value = { kind: "declare", variable, value, place };
      for (const read of body.slice(i + 1).flatMap((later) => this.readsIn(later))) {
        if (read.variable === old) read.variable = variable;
      }
      variable.reassigned = body.slice(i + 1).some((later) => assigns(later, variable));
    });
  }
}

/**
 * Raises the demand on each variable that is plainly tested. Inference would do so too, but it never gets to a test
 * that follows a read of something still empty, as in `const old = memo[key]; if (old === undefined) memo[key] = …`.
 */
function noteTests(node: Node): void {
  const raise = (operand: Node | undefined, use: Use): void => {
    if (operand?.kind !== "variable" || (use === Use.Compared && !operand.first)) return;
    operand.variable.demand = Math.max(operand.variable.demand, use);
  };
  if (node.kind === "if" || node.kind === "conditional" || node.kind === "loop") raise(node.test, Use.Condition);
  if (node.kind === "unary" && /^(!|typeof)$/.test(node.operator)) {
    raise(node.operand, node.operator === "!" ? Use.Condition : Use.Tested);
  }
  if (node.kind === "logical") {
    raise(node.left, node.operator === "&&" || node.operator === "||" ? Use.Condition : Use.Tested);
  }
  if (node.kind === "binary" && /^([=!]==?|[<>]=?)$/.test(node.operator)) {
    const isTest = [node.left, node.right].some(isNullishLiteral);
    for (const side of [node.left, node.right]) raise(side, isTest ? Use.Tested : Use.Compared);
  }
  childrenOf(node).forEach(noteTests);
}

function wraps(node: Node, read: Read): boolean {
  if (node.kind !== "call" || node.callee.kind !== "member" || !/^as(Ui|I)ntN$/.test(node.callee.name)) return false;
  const [bits, value] = node.items;
  return node.callee.object.kind === "builtin" && value === read && bits.kind === "constant" &&
    Number(bits.value) <= 64;
}

function isSplittable(variable: Variable, scope: Scope): boolean {
  return variable.scope === scope && !variable.pin && !variable.fixed;
}

function assigns(node: Node, variable: Variable): boolean {
  return contains(node, (inner) => {
    if (inner.kind === "function" || inner.kind === "class") {
      const nodes = functionsOf(inner.node).flatMap(function withNested(outer): FunctionNode[] {
        return [outer, ...declaredIn(outer).flatMap(withNested)];
      });
      return nodes.some(({ body }) => body.some((statement) => assigns(statement, variable)));
    }
    return storesTo(inner, variable);
  });
}

/** Marks the first read of a variable if nothing can pass over it, and says whether it did. A loop is taken to run. */
function markFirstRead(variable: Variable, statements: Statement[]): boolean {
  const mentions = (node: Node): boolean =>
    contains(node, (inner) => inner.kind === "variable" && inner.variable === variable);
  const search = (nodes: Node[]): boolean => {
    for (const node of nodes) {
      if (!mentions(node)) {
        if (contains(node, ({ kind }) => kind === "break" || kind === "continue" || kind === "return")) return false;
        continue;
      }
      if (node.kind === "variable") return node.first = true;
      const branches = /^(if|conditional|logical|switch)$/.test(node.kind);
      return search(childrenOf(node).slice(0, branches ? 1 : undefined));
    }
    return false;
  };
  return search(statements);
}

/** Fills in what a {@linkcode Variable} records beyond its declaration. */
export function findUsage(program: Program): void {
  new UsageFinder().run(program.main, [...program.extensions.values()]);
}
