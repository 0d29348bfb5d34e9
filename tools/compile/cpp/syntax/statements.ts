/** Lowers statements. */
import ts from "typescript";
import { commentsOf } from "./annotations.ts";
import { lowerDeclaration, store } from "./assignments.ts";
import { asFieldAssignments, lowerClass, lowerEnum, lowerMethodBinding, lowerPrototypeMethod } from "./classes.ts";
import { type Context, isAmbient } from "./context.ts";
import { bare, combine, lowerExpression } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import { type Action, type Block, type Expression, Label, type Statement, Variable } from "./tree.ts";

/** An expression as statements. */
export function evaluate(value: Expression): Statement[] {
  return value.kind === "sequence" ? value.steps.flatMap(evaluate) : [{ kind: "evaluate", value, place: value.place }];
}

/** Lowers statements in the current scope. */
export function lowerStatements(context: Context, nodes: readonly ts.Statement[]): Statement[] {
  return nodes.filter((node) => !isAmbient(node)).flatMap((node) => {
    const statements = lowerStatement(context, node, []);
    if (statements.length && !ts.isClassDeclaration(node)) statements[0].comments = commentsOf(node);
    return statements;
  });
}

function lowerStatement(context: Context, node: ts.Statement, labels: string[]): Statement[] {
  const lower = (inner?: ts.Expression): Expression =>
    inner ? lowerExpression(context, inner) : context.constant(node, undefined);
  const one = (action: Action): Statement[] => [{ ...action, place: context.placeOf(node) }];
  if (ts.isVariableStatement(node)) return lowerDeclarations(context, node.declarationList).flatMap(evaluate);
  if (ts.isExpressionStatement(node)) {
    const value = bare(node.expression);
    if (ts.isYieldExpression(value)) return one(lowerYield(context, value));
    if (lowerPrototypeMethod(context, value) || lowerMethodBinding(context, value)) return [];
    return evaluate(asFieldAssignments(context, lower(value)));
  }
  if (ts.isFunctionDeclaration(node)) {
    if (node.body) declaredBy(context, node).fixed = lowerFunction(context, node, node.name?.text ?? "anonymous");
    return [];
  }
  if (ts.isClassDeclaration(node)) {
    const [fixed, statics] = lowerClass(context, node, node.name?.text ?? "Anonymous");
    declaredBy(context, node).fixed = fixed;
    return statics;
  }
  if (ts.isEnumDeclaration(node)) return lowerEnum(context, node).flatMap(evaluate);
  if (ts.isModuleDeclaration(node) && node.body) {
    return lowerStatement(context, node.body as ts.Node as ts.Statement, []);
  }
  if (ts.isModuleBlock(node)) return lowerStatements(context, node.statements);
  if (ts.isExportAssignment(node)) {
    if (ts.isIdentifier(node.expression)) return [];
    return evaluate(
      context.at(node, { kind: "declare", variable: declaredBy(context, node), value: lower(node.expression) }),
    );
  }
  if (ts.isBlock(node)) return one({ kind: "block", block: lowerBlock(context, node) });
  if (ts.isIfStatement(node)) {
    const [test, then] = [lower(node.expression), lowerBlock(context, node.thenStatement)];
    return one({ kind: "if", test, then, otherwise: node.elseStatement && lowerBlock(context, node.elseStatement) });
  }
  if (ts.isIterationStatement(node, false)) {
    return [
      ...one(targeted(context, labels, "loop", (label) => lowerLoop(context, node, label))),
      ...pause(context, node),
    ];
  }
  if (ts.isSwitchStatement(node)) {
    return one(targeted(context, labels, "switch", (label) => lowerSwitch(context, node, label)));
  }
  if (ts.isLabeledStatement(node)) {
    const names = [...labels, node.label.text];
    if (ts.isIterationStatement(node.statement, true)) return lowerStatement(context, node.statement, names);
    return one(
      targeted(
        context,
        names,
        "name",
        (label) => ({ kind: "block", label, block: lowerBlock(context, node.statement) }),
      ),
    );
  }
  if (ts.isBreakOrContinueStatement(node)) {
    const kind = ts.isBreakStatement(node) ? "break" : "continue";
    const target = context.targets.findLast(({ names, accepts }) =>
      node.label ? names.includes(node.label.text) : accepts === "loop" || (accepts === "switch" && kind === "break")
    );
    if (target) return one({ kind, label: target.label });
    return evaluate(context.unsupported(node, `\`${kind}\` has nowhere to go, or leaves a \`finally\` block; move it`));
  }
  if (ts.isReturnStatement(node)) return one({ kind: "return", value: lower(node.expression) });
  if (ts.isThrowStatement(node)) return one({ kind: "throw", value: lower(node.expression) });
  if (ts.isTryStatement(node)) return one(lowerTry(context, node));
  if (ts.isWithStatement(node)) return evaluate(context.unsupported(node, "`with` is not supported; name the object"));
  return [];
}

function declaredBy(
  context: Context,
  node: ts.FunctionDeclaration | ts.ClassDeclaration | ts.ExportAssignment,
): Variable {
  if (node.name) return context.declared(node.name);
  const module = context.checker.getSymbolAtLocation(node.getSourceFile());
  const symbol = module && context.checker.tryGetMemberInModuleExports("default", module);
  return symbol ? context.variableOf(symbol) : new Variable("exported", context.scope);
}

function lowerDeclarations(context: Context, list: ts.VariableDeclarationList): Expression[] {
  if (list.flags & ts.NodeFlags.Using) return [context.unsupported(list, "`using` is not supported; use `finally`")];
  return list.declarations.flatMap((declaration) => {
    const steps = lowerDeclaration(context, declaration);
    const [step] = steps;
    if (step?.kind !== "declare") return steps;
    const comments = commentsOf(list.parent);
    step.variable.comments = comments;
    if (step.value?.kind !== "function" && step.value?.kind !== "class") return steps;
    step.value.node.comments = comments;
    if (list.flags & ts.NodeFlags.Const) step.variable.fixed = step.value.node;
    return steps.slice(step.variable.fixed ? 1 : 0);
  });
}

/** Lowers a statement in a scope of its own. `first` adds statements before it. */
function lowerBlock(
  context: Context,
  node: ts.Statement,
  repeats = false,
  first?: () => Statement[],
  holder?: ts.Node,
): Block {
  const scope = context.newScope(repeats);
  const lower = () => [...first?.() ?? [], ...lowerStatements(context, ts.isBlock(node) ? node.statements : [node])];
  return { scope, body: context.within(holder, scope, () => context.within(node, scope, lower)) };
}

function targeted(
  context: Context,
  names: string[],
  accepts: "loop" | "switch" | "name",
  lower: (label: Label) => Action,
): Action {
  const label = new Label(names[0] ?? accepts);
  context.targets.push({ label, names, accepts });
  const action = lower(label);
  context.targets.pop();
  return action;
}

function lowerLoop(context: Context, node: ts.IterationStatement, label: Label): Action {
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return lowerEach(context, node, label);
  const scope = context.newScope(true);
  return context.within(node, scope, (): Action => {
    const lower = (inner?: ts.Expression): Expression | undefined => inner && lowerExpression(context, inner);
    const { initializer, condition, incrementor } = node as ts.ForStatement;
    const start = !initializer
      ? []
      : ts.isVariableDeclarationList(initializer)
      ? lowerDeclarations(context, initializer)
      : [lowerExpression(context, initializer)];
    const test = lower(ts.isForStatement(node) ? condition : (node as ts.WhileStatement).expression);
    const block = lowerBlock(context, node.statement);
    return {
      kind: "loop",
      label,
      scope,
      start,
      test,
      block,
      step: lower(incrementor),
      testsLast: ts.isDoStatement(node),
    };
  });
}

function lowerEach(context: Context, node: ts.ForOfStatement | ts.ForInStatement, label: Label): Action {
  let source = lowerExpression(context, node.expression);
  if (ts.isForInStatement(node)) {
    source = context.at(node, {
      kind: "call",
      callee: context.at(node, { kind: "builtin", path: "Object.keys" }),
      items: [source],
    });
  }
  let variable!: Variable;
  const block = lowerBlock(context, node.statement, true, () => {
    const { initializer } = node;
    const declaration = ts.isVariableDeclarationList(initializer) ? initializer.declarations[0] : undefined;
    // A key that has been deleted meanwhile is passed over.
    const skipDeleted = (): Statement[] => {
      if (!ts.isForInStatement(node) || !/\bdelete\b/.test(node.statement.getText())) return [];
      const place = context.placeOf(node);
      const isThere = combine(
        context,
        node,
        "in",
        context.read(node, variable),
        lowerExpression(context, node.expression),
      );
      const then: Block = { scope: context.newScope(), body: [{ kind: "continue", label, place }] };
      return [{ kind: "if", test: context.at(node, { kind: "unary", operator: "!", operand: isThere }), then, place }];
    };
    if (declaration && ts.isIdentifier(declaration.name) && initializer.flags & ts.NodeFlags.BlockScoped) {
      variable = context.declared(declaration.name);
      return skipDeleted();
    }
    const item = context.read(node, variable = new Variable("item", context.scope));
    return [
      ...skipDeleted(),
      ...store(context, declaration?.name ?? initializer as ts.Expression, item).flatMap(evaluate),
    ];
  }, node);
  block.body.unshift(...pause(context, node));
  return { kind: "each", label, source, variable, block };
}

/** What `for await` does before each turn and after the last: `await undefined`. */
function pause(context: Context, loop: ts.IterationStatement): Statement[] {
  const waits = ts.isForOfStatement(loop) && loop.awaitModifier;
  return waits ? evaluate(context.at(loop, { kind: "await", value: context.constant(loop, undefined) })) : [];
}

function lowerSwitch(context: Context, node: ts.SwitchStatement, label: Label): Action {
  const [value, scope] = [lowerExpression(context, node.expression), context.newScope()];
  const cases = context.within(node.caseBlock, scope, () =>
    node.caseBlock.clauses.map((clause) => ({
      test: ts.isCaseClause(clause) ? lowerExpression(context, clause.expression) : undefined,
      body: lowerStatements(context, clause.statements),
    })));
  return { kind: "switch", label, scope, value, cases };
}

function lowerTry(context: Context, { tryBlock, catchClause, finallyBlock }: ts.TryStatement): Action {
  const block = lowerBlock(context, tryBlock);
  let variable: Variable | undefined;
  const handler = catchClause && lowerBlock(context, catchClause.block, false, () => {
    const name = catchClause.variableDeclaration?.name;
    if (!name) return [];
    variable = ts.isIdentifier(name) ? context.declared(name) : new Variable("error", context.scope);
    return ts.isIdentifier(name) ? [] : store(context, name, context.read(name, variable)).flatMap(evaluate);
  }, catchClause);
  const { targets } = context;
  context.targets = [];
  const finalizer = finallyBlock && lowerBlock(context, finallyBlock);
  context.targets = targets;
  return { kind: "try", block, variable, handler, finalizer };
}

function lowerYield(context: Context, node: ts.YieldExpression): Action {
  const value = node.expression ? lowerExpression(context, node.expression) : context.constant(node, undefined);
  if (!node.asteriskToken) return { kind: "yield", value };
  const scope = context.newScope(true);
  const variable = new Variable("item", scope);
  const body: Statement[] = [{ kind: "yield", value: context.read(node, variable), place: value.place }];
  return { kind: "each", label: new Label("loop"), source: value, variable, block: { scope, body } };
}
