/** Divides the runtime's source into parts, one for each declaration, and finds what each defines and needs. */
import { type Token, tokenise } from "./text.ts";

/** A switch, or `USES(name)`, which holds if a part of that name is linked. */
export interface Term {
  name: string;
  isNegated: boolean;
}

/** What the `#if` lines around some code ask: of each list, one term must hold. */
export type Condition = Term[][];

/** Tokens that stand under one condition. */
export interface Run {
  tokens: Token[];
  condition: Condition;
  /** The symbols that they refer to, once they have been asked for. */
  references?: string[];
}

/**
 * A declaration. Its symbol is `name` for a type or a variable, `name()` for a function, and `.name()` for a method,
 * which its own struct calls as `Struct.name()`. That of `operator[]`, which only programs use, is `[`.
 */
export interface Part {
  name: string;
  /** A reference to any of these links it. One without symbols, such as a field or an operator, needs no reference. */
  symbols: string[];
  /** The names among its parameters, or among the arguments that it is a specialisation for. */
  signature: string[];
  isType: boolean;
  isFunction: boolean;
  runs: Run[];
  /** The struct that it is a member of. */
  owner?: Part;
  /** For a struct or a namespace, what stands between `runs` and `closing`. */
  members?: Part[];
  closing?: Token[];
}

interface Guarded extends Token {
  condition: Condition;
}

/**
 * The terms of an `#if` that is for the linker. One for the C++ compiler names a macro that starts with `_`.
 */
function termsOf(directive: Token[]): Term[] | undefined {
  if (directive[0].text !== "if" || directive.some(({ text }) => text[0] === "_")) return undefined;
  const terms: Term[] = [];
  let isNegated = false;
  for (const { kind, text } of directive.slice(1)) {
    if (text === "!" || text === "||") isNegated = text === "!";
    else if (kind === "name" && text !== "USES") terms.push({ name: text, isNegated });
    else if (text === "&&") throw new Error("the runtime must nest two #if lines in place of &&");
  }
  return terms;
}

/** Takes out the linker's directives, and gives each token the condition that it stands under. */
function guard(tokens: Token[]): Guarded[] {
  const guarded: Guarded[] = [];
  const open: { outer: Condition; terms?: Term[] }[] = [];
  let condition: Condition = [];
  for (const token of tokens) {
    const words = token.kind === "directive" ? tokenise(token.text.slice(1)) : undefined;
    if (words?.[0].text.startsWith("if")) open.push({ outer: condition, terms: termsOf(words) });
    const { outer, terms } = (words && (words[0].text === "endif" ? open.pop() : open.at(-1))) ?? {};
    if (!words || !outer || !terms) {
      guarded.push({ kind: token.kind, text: token.text, before: token.before, condition });
    } else if (words[0].text === "if") condition = [...outer, terms];
    else if (words[0].text === "endif") condition = outer;
    else condition = [...outer, ...terms.map(({ name, isNegated }) => [{ name, isNegated: !isNegated }])];
  }
  return guarded;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The index after the bracket that closes the one at `at`. */
function skipBrackets(tokens: Token[], at: number): number {
  const opener = tokens[at].text;
  let depth = 0;
  do {
    const { text } = tokens[at++];
    depth += text === opener ? 1 : text === CLOSERS[opener] ? -1 : 0;
  } while (depth);
  return at;
}

/** The index after the declaration that starts at `at`. */
function skipDeclaration(tokens: Token[], at: number): number {
  while (tokens[at].text !== ";" && tokens[at].text !== "{") {
    at = tokens[at].text === "(" ? skipBrackets(tokens, at) : at + 1;
  }
  if (tokens[at].text === ";") return at + 1;
  at = skipBrackets(tokens, at);
  return [";", ",", "{"].includes(tokens[at]?.text) ? skipDeclaration(tokens, at) : at;
}

/** Words whose brackets come before the name that is declared. */
const PREFIXES = new Set(["template", "__attribute__", "alignas", "decltype"]);

/** The index of the name that a declaration declares, or of its word `operator`. */
function findName(tokens: Token[]): number {
  let name = 0;
  for (let at = 0;;) {
    const { kind, text } = tokens[at];
    if (text === "operator") return at;
    if (PREFIXES.has(text)) at = skipBrackets(tokens, at + 1);
    else if (text === "<" || (text === "[" && tokens[at + 1].text === "[")) at = skipBrackets(tokens, at);
    else if (["(", "[", "{", "=", ":", ",", ";"].includes(text)) return name;
    else if (kind === "name") name = at++;
    else at++;
  }
}

function runsOf(tokens: Guarded[]): Run[] {
  const runs: Run[] = [];
  for (const token of tokens) {
    if (runs.at(-1)?.condition !== token.condition) runs.push({ tokens: [], condition: token.condition });
    runs.at(-1)!.tokens.push(token);
  }
  return runs;
}

function namesIn(tokens: Token[]): string[] {
  return tokens.filter(({ kind }) => kind === "name").map(({ text }) => text);
}

function partOf(tokens: Guarded[], owner?: Part): Part {
  const at = findName(tokens);
  const name = tokens[at].text;
  const head = namesIn(tokens.slice(0, at));
  const next = name === "operator" ? tokens.findIndex(({ text }, i) => i > at && text === "(") : at + 1;
  const bracket = tokens[next].text;
  const signature = "(<".includes(bracket) ? namesIn(tokens.slice(next, skipBrackets(tokens, next))) : [];
  const isType = head.includes("struct") || head.includes("using");
  const part: Part = { name, symbols: [], signature, isType, isFunction: bracket === "(", runs: runsOf(tokens), owner };
  const body = tokens.findIndex(({ text }) => text === "{") + 1;
  // Declaring a function is no reference to it.
  if (bracket === "(" && name !== "operator") tokens[at].kind = "declared";

  if (name === "operator" && tokens[at + 1].text === "[") part.symbols = ["["];
  else if (name === "operator") part.symbols = tokens[at + 1].kind === "literal" ? [tokens[at + 1].text.slice(2)] : [];
  else if (head[0] === "enum") part.symbols = owner ? [] : [name, ...namesIn(tokens.slice(body))];
  else if (bracket !== "(") part.symbols = owner || head[0] === "namespace" ? [] : [name];
  else if (!owner) part.symbols = [`${name}()`];
  else if (name !== owner.name) part.symbols = [`.${name}()`, `${owner.name}.${name}()`];

  if (body && (head.includes("struct") || head[0] === "namespace")) {
    const end = skipBrackets(tokens, body - 1) - 1;
    part.runs = runsOf(tokens.slice(0, body));
    part.members = partsOf(tokens.slice(body, end), isType ? part : undefined);
    part.closing = tokens.slice(end);
  }
  return part;
}

function partsOf(tokens: Guarded[], owner?: Part): Part[] {
  const parts: Part[] = [];
  for (let at = 0; at < tokens.length;) {
    parts.push(partOf(tokens.slice(at, at = skipDeclaration(tokens, at)), owner));
  }
  return parts;
}

/** The declarations of one file of the runtime. */
export function parseParts(source: string): Part[] {
  return partsOf(guard(tokenise(source)));
}

/** The symbols that some tokens refer to. `resolve` gives those of a name that has no qualifier. */
export function referencesIn(tokens: Token[], resolve: (name: string, isCall: boolean) => string[]): string[] {
  const references: string[] = [];
  tokens.forEach(({ kind, text }, i) => {
    if (kind === "literal" && text.endsWith('"_s')) references.push("_s");
    if (kind !== "name") return;
    const isCall = tokens[i + 1]?.text === "(" || tokens[i + 1]?.text === "<";
    const before = tokens[i - 1]?.text;
    const scope = before === "::" ? tokens[i - 2]?.text : undefined;
    if (scope === "js" || scope === "gc") references.push(text, `${text}()`);
    else if (!scope && before !== "." && before !== "->") references.push(...resolve(text, isCall));
    else if (isCall && scope !== "std") references.push(`.${text}()`);
  });
  return references;
}
