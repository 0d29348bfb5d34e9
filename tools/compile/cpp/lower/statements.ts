/** Lowers statements. */
import ts from "typescript";
import { type Instruction, Label } from "../ir/ir.ts";
import { commentsOf } from "./annotations.ts";
import { lowerDeclaration } from "./assignments.ts";
import type { Builder, Enclosure, Local } from "./builder.ts";
import { lowerClass } from "./classes.ts";
import { lowerCondition, lowerExpression } from "./expressions.ts";
import { fillFunction, newFunction } from "./functions.ts";
import { lowerJump, lowerReturn, lowerTry, lowerUsing } from "./jumps.ts";
import { lowerLoop } from "./loops.ts";
import { declareLexical, initialiseName, isAmbient } from "./names.ts";
import { lowerEnum, lowerNamespace } from "./namespaces.ts";

/** Declares the names of some statements in the current scope, and makes their functions. */
function hoist(b: Builder, nodes: readonly ts.Statement[], isLoose = false): void {
  declareLexical(b, nodes, isLoose);
  for (const node of nodes.filter(ts.isFunctionDeclaration).filter((node) => !isAmbient(node))) {
    const name = node.name?.text ?? "default";
    const target = newFunction(b, node, name);
    fillFunction(b, target, node);
    if (!b.at.scope.parent) (b.at.names.value(name) as Local).variable.fixed = target;
    initialiseName(b, name, b.add("closure", [], { target }));
  }
}

function lowerEach(b: Builder, nodes: readonly ts.Statement[], after?: (node: ts.Statement) => void): void {
  for (const [i, node] of nodes.entries()) {
    if (isAmbient(node)) continue;
    if (ts.isVariableStatement(node) && node.declarationList.flags & ts.NodeFlags.Using) {
      return lowerUsing(b, node.declarationList, () => lowerEach(b, nodes.slice(i + 1), after));
    }
    const comments = commentsOf(b, node);
    b.comments = comments.length && !ts.isClassDeclaration(node) ? comments : undefined;
    b.seek(node);
    lowerStatement(b, node, []);
    after?.(node);
  }
  b.comments = undefined;
}

/** Lowers the statements of the current scope. */
export function lowerStatements(
  b: Builder,
  nodes: readonly ts.Statement[],
  after?: (node: ts.Statement) => void,
): void {
  hoist(b, nodes);
  lowerEach(b, nodes, after);
}

/** Lowers a statement in a scope of its own. */
export function lowerBlock(b: Builder, node: ts.Statement): void {
  b.scoped(() => lowerStatements(b, ts.isBlock(node) ? node.statements : [node]));
}

function lowerStatement(b: Builder, node: ts.Statement, labels: string[]): void {
  if (ts.isExpressionStatement(node)) lowerExpression(b, node.expression);
  else if (ts.isVariableStatement(node)) {
    const { flags, declarations } = node.declarationList;
    for (const declaration of declarations) lowerDeclaration(b, declaration, !(flags & ts.NodeFlags.BlockScoped));
  } else if (ts.isIfStatement(node)) {
    const { expression, thenStatement: then, elseStatement: otherwise } = node;
    b.branch(lowerCondition(b, expression), () => lowerBlock(b, then), () => otherwise && lowerBlock(b, otherwise));
  } else if (ts.isReturnStatement(node)) {
    lowerReturn(b, node.expression ? lowerExpression(b, node.expression) : b.constant(undefined));
  } else if (ts.isThrowStatement(node)) {
    const value = lowerExpression(b, node.expression);
    b.seek(node);
    b.add("throw", [value]);
  } else if (ts.isLabeledStatement(node)) {
    const names = [...labels, node.label.text];
    if (ts.isIterationStatement(node.statement, true)) lowerStatement(b, node.statement, names);
    else labelled(b, { names }, () => lowerBlock(b, node.statement));
  } else if (ts.isClassDeclaration(node)) {
    const name = node.name?.text ?? "default";
    initialiseName(b, name, lowerClass(b, node, name));
  } else if (ts.isIterationStatement(node, false)) lowerLoop(b, node, labels);
  else if (ts.isBlock(node)) lowerBlock(b, node);
  else if (ts.isBreakOrContinueStatement(node)) lowerJump(b, node);
  else if (ts.isSwitchStatement(node)) lowerSwitch(b, node);
  else if (ts.isTryStatement(node)) lowerTry(b, node);
  else if (ts.isEnumDeclaration(node)) lowerEnum(b, node);
  else if (ts.isModuleDeclaration(node)) lowerNamespace(b, node);
  else if (ts.isExportAssignment(node)) initialiseName(b, "default", lowerExpression(b, node.expression, "default"));
  else if (ts.isWithStatement(node)) b.refuse("`with` cannot become C++; name the object");
}

function labelled(b: Builder, enclosure: Enclosure, lower: () => void): void {
  const label = new Label(enclosure.names?.[0] ?? "switch");
  const enclosures = [...b.at.enclosures, { ...enclosure, breakLabel: label }];
  b.add("block", [], { label, blocks: [b.block(() => b.with({ enclosures }, lower))] });
}

function endsInJump(nodes: readonly ts.Statement[]): boolean {
  const last = nodes.at(-1);
  if (!last || ts.isBlock(last)) return !!last && endsInJump(last.statements);
  return ts.isBreakOrContinueStatement(last) || ts.isReturnStatement(last) || ts.isThrowStatement(last);
}

/** A `switch` is a chain of `if`s. If a case falls through, the chain only finds where to start. */
function lowerSwitch(b: Builder, { expression, caseBlock: { clauses } }: ts.SwitchStatement): void {
  const value = lowerExpression(b, expression);
  const bodyOf = (i: number): number => i + 1 < clauses.length && !clauses[i].statements.length ? bodyOf(i + 1) : i;
  const matches = ([first, ...others]: ts.CaseClause[]): Instruction => {
    const isEqual = b.add("binary", [value, lowerExpression(b, first.expression)], { key: "===" });
    return others.length ? b.branch(isEqual, () => b.constant(true), () => matches(others)) : isEqual;
  };
  const fallback = clauses.findIndex(ts.isDefaultClause);
  const groups = [...Map.groupBy(clauses.filter(ts.isCaseClause), (clause) => bodyOf(clauses.indexOf(clause)))];
  const choose = (take: (body: number) => Instruction | void, i = 0): Instruction | void =>
    i < groups.length
      ? b.branch(matches(groups[i][1]), () => take(groups[i][0]), () => choose(take, i + 1))
      : take(fallback < 0 ? clauses.length : bodyOf(fallback));
  const run = (body: number): void => lowerEach(b, clauses[body]?.statements ?? []);
  const isChain = clauses.slice(0, -1).every(({ statements }) => !statements.length || endsInJump(statements)) &&
    (fallback < 0 || groups.every(([body]) => body !== bodyOf(fallback)));
  labelled(b, { takesBreak: true }, () =>
    b.scoped(() => {
      hoist(b, clauses.flatMap(({ statements }) => statements), true);
      if (isChain) return void choose(run);
      const start = choose((body) => b.constant(body))!;
      clauses.forEach((_, i) => b.branch(b.add("binary", [start, b.constant(i)], { key: "<=" }), () => run(i)));
    }));
}
