/** Tells code that wraps or rounds on purpose, as hashes, random generators and bitsets do, by how such code looks. */
import ts from "typescript";
import { calleeOf, isAssignment, nodesUnder, operationOf } from "./syntax.ts";

const RANDOM_NAME =
  /seed|(?<!ope|g|b|st)rand|rng|lcg|xor_?shift|xoshiro|mulberry|splitmix|murmur|fnv|crc|zobrist|popcount|bit_?count|^mix/i;
const HASH_NAME = /hash/i;
/** The multipliers of the usual linear congruential generators. */
const MULTIPLIERS = [1103515245, 1664525, 22695477, 134775813, 214013, 25214903917, 2654435761, 16777619];

function statementOf(node: ts.Node): ts.Node {
  return ts.findAncestor(
    node,
    ({ parent }) => !parent || ts.isStatement(parent) || ts.isFunctionLike(parent) || ts.isClassLike(parent),
  )!;
}

/** The names of what a node is stored in, and of the functions and classes around it. */
function namesAround(node: ts.Node): string[] {
  const names = [];
  for (let outer = node; outer.parent; outer = outer.parent) {
    names.push((isAssignment(outer) ? outer.left : (outer as ts.NamedDeclaration).name)?.getText() ?? "");
  }
  return names;
}

function isMagicNumber(node: ts.Node): boolean {
  if (!ts.isNumericLiteral(node)) return false;
  return MULTIPLIERS.includes(Number(node.text)) || (/^0x/i.test(node.getText()) && Number(node.text) >= 2 ** 24);
}

/** Whether a result may round without harm: it is a random number, or the code around it sees to that. */
export function roundsOnPurpose(node: ts.Node): boolean {
  const scope = ts.findAncestor(node, ts.isBlock) ?? statementOf(node);
  return namesAround(node).some((name) => RANDOM_NAME.test(name)) ||
    nodesUnder(statementOf(node)).some((part) =>
      isMagicNumber(part) || (ts.isIdentifier(part) && RANDOM_NAME.test(part.text))
    ) ||
    /isSafeInteger|[<>]=? *(Number\.MAX_SAFE_INTEGER|2 \*\* 53|9007199254740)/.test(scope.getText());
}

/** As in `x ^= x << 13` or `h = (h * 31 + c) | 0`. */
function isMixing(node: ts.Node): boolean {
  const { operator = "", left, right } = operationOf(node) ?? {};
  const has = (pattern: RegExp): boolean =>
    [left!, right!].flatMap(nodesUnder).some((part) => {
      const inner = operationOf(part);
      return inner && pattern.test(inner.operator) && [inner.left, inner.right].some(ts.isNumericLiteral) &&
        inner.left.getText() !== "1";
    });
  if (operator === "^") return has(/^(<<|>>>|\*)$/);
  const isWrap = /^(\||>>>)$/.test(operator) && right!.getText() === "0";
  return calleeOf(node) === "Math.imul" ||
    (isWrap && !left!.getText().includes("/") && (operator === ">>>" || has(/^(<<|\*)$/)));
}

/** Whether a bit operation, or the arithmetic that feeds one, is meant to keep only 32 bits. */
export function wrapsOnPurpose(node: ts.Node): boolean {
  const statement = statementOf(node);
  const isWordOfBitset = /(>>>? *5|[&%/] *3[12]|32 *-)(?!\d)/.test(statement.getText()) &&
    operationOf(node)?.operator === "<<";
  return roundsOnPurpose(node) || isWordOfBitset || nodesUnder(statement).some(isMixing) ||
    (namesAround(node).some((name) => HASH_NAME.test(name)) && !statement.getText().includes("%"));
}
