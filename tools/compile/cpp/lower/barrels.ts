/**
 * TypeScript compiles `export * from` to a loop over the other module's keys, through which all of a package's exports
 * would meet in one variable and lose their types. Where the keys can be read off the source, the loop is written out:
 *
 *     __exportStar(require("./dsu"), exports);
 *     { const m = require("./dsu"); Object.defineProperty(exports, "DSU", { enumerable: true, get: () => m.DSU }); }
 */
import ts from "typescript";
import { requiredName, type Source, type Sources } from "./sources.ts";

/** The names that a module exports by itself, and the statements by which it passes on others'. */
interface Barrel {
  own: Set<string>;
  stars: { statement: ts.Statement; specifier: string }[];
}

function isNamed(node: ts.Node | undefined, name: string): boolean {
  return !!node && ts.isIdentifier(node) && node.text === name;
}

/** The arguments of a call of `name` or `object.name`. */
function argumentsOf(node: ts.Node, name: string): readonly ts.Expression[] {
  if (!ts.isCallExpression(node)) return [];
  const callee = node.expression;
  return isNamed(ts.isPropertyAccessExpression(callee) ? callee.name : callee, name) ? node.arguments : [];
}

/** Undefined unless TypeScript has compiled the module, so that every export is named in it. */
function barrelOf({ module, file }: Source): Barrel | undefined {
  if (module.origin !== "package") return undefined;
  const barrel: Barrel = { own: new Set(), stars: [] };
  const escapes = (node: ts.Node): boolean => {
    const [target, key, ...rest] = argumentsOf(node, "defineProperty");
    if (isNamed(target, "exports") && ts.isStringLiteral(key)) {
      barrel.own.add(key.text);
      return rest.some(escapes);
    }
    if (!ts.isPropertyAccessExpression(node)) {
      return isNamed(node, "exports") || isNamed(node, "module") || !!ts.forEachChild(node, escapes);
    }
    if (isNamed(node.expression, "exports")) barrel.own.add(node.name.text);
    return !isNamed(node.expression, "exports") && escapes(node.expression);
  };
  for (const statement of file.statements) {
    const [from, to] = ts.isExpressionStatement(statement) ? argumentsOf(statement.expression, "__exportStar") : [];
    const specifier = isNamed(to, "exports") ? requiredName(from) : undefined;
    const isHelper = ts.isVariableStatement(statement) &&
      isNamed(statement.declarationList.declarations[0].name, "__exportStar");
    if (specifier !== undefined) barrel.stars.push({ statement, specifier });
    else if (!isHelper && escapes(statement)) return undefined;
  }
  return barrel.own.delete("__esModule") ? barrel : undefined;
}

/** For each star of a barrel, the names that it adds. Undefined if they cannot all be known. */
function starredNames(sources: Sources, source: Source, barrel: Barrel, open: Source[]): string[][] | undefined {
  const taken = new Set(["default", ...barrel.own]);
  const added: string[][] = [];
  for (const { specifier } of barrel.stars) {
    const target = source.targets.get(specifier)!;
    const other = "path" in target ? sources.get(target.path) : source;
    const inner = other === source || open.includes(other) ? undefined : barrelOf(other);
    const passedOn = inner && starredNames(sources, other, inner, [...open, source]);
    if (!passedOn) return undefined;
    added.push([...inner.own, ...passedOn.flat()].filter((name) => !taken.has(name) && taken.add(name)));
  }
  return added;
}

/** A module's text with its stars written out, on the same lines, if it has any that can be. */
export function withoutStars(sources: Sources, source: Source): string | undefined {
  const { module: { text }, file } = source;
  const barrel = text.includes("__exportStar(") ? barrelOf(source) : undefined;
  const names = barrel && starredNames(sources, source, barrel, []);
  return names && barrel.stars.reduceRight((text, { statement, specifier }, i) => {
    const getters = names[i].map((name) => JSON.stringify(name))
      .map((key) => `Object.defineProperty(exports, ${key}, { enumerable: true, get: () => m[${key}] });`);
    const written = `{ const m = require(${JSON.stringify(specifier)}); ${getters.join(" ")} }`;
    return text.slice(0, statement.getStart(file)) + written + text.slice(statement.end);
  }, text);
}
