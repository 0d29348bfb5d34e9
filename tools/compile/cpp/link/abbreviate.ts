/**
 * Abbreviates the phrases that compacted code repeats, with macros. It starts with a macro for every such phrase,
 * writes the code as briefly as those allow, drops some that do not pay for their definition, and does that again.
 */
import { repeatedPhrases } from "./phrases.ts";
import { compactTokens, shortName, type Token, tokenise, wouldFuse } from "./text.ts";

/** A name for some words, which are indices of tokens. */
interface Macro extends Token {
  words: number[];
  /** What it is defined as, which may have other macros in it. */
  body: Token[];
  uses: number;
}

/** The macros that start with some words. */
interface Trie {
  next: Map<number, Trie> | undefined;
  macro: Macro | undefined;
}

/** The share of the unprofitable macros that each round drops. Of two that overlap, one pays once the other is gone. */
const DROPPED = [0.6, 0.5, 0.4, 0.4, 0.4, 0.4, 0.5, 1];
const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** The prefixes of literals, and a macro of Windows'. */
const UNUSABLE = ["L", "R", "U", "LR", "UR", "IN"];

function isOneToken(left: Token, right: Token): boolean {
  return wouldFuse(left, right) || left.text + right.text === ">>";
}

/**
 * The tokens of a line as the preprocessor sees them. A macro's brackets cannot come from others, so `RARELY` is
 * expanded.
 */
function tokensOf(line: string): Token[] {
  const [tokens, closers] = [[] as Token[], [] as string[]];
  for (const token of tokenise(line)) {
    const last = tokens.at(-1);
    const isRare = token.text === "(" && last?.text === "RARELY";
    if (token.text === "(") closers.push(isRare ? "),0)" : ")");
    if (isRare) tokens.splice(-1, 1, ...tokenise("__builtin_expect(!!("));
    else if (token.text === ")") tokens.push(...tokenise(closers.pop() ?? ")"));
    else if (last?.kind === "punctuator" && !token.before && isOneToken(last, token)) last.text += token.text;
    else tokens.push(token);
  }
  return tokens.map((token) => ({ ...token, before: " " }));
}

/** 1 for a token that needs a space beside another such. */
function spacing(token: Token | undefined): number {
  return +(!!token && token.kind !== "punctuator");
}

function trieOf(macros: Macro[]): Trie {
  const leaf = (): Trie => ({ next: undefined, macro: undefined });
  const child = (node: Trie, word: number): Trie =>
    (node.next ??= new Map()).get(word) ?? node.next.set(word, leaf()).get(word)!;
  const root = leaf();
  for (const macro of macros) macro.words.reduce(child, root).macro = macro;
  return root;
}

/** The shortest way to write some words with the macros of `trie` other than `own`, by dynamic programming. */
function shortest(words: number[], tokens: Token[], trie: Trie, own?: Macro): Token[] {
  // For each word, and each spacing of the token before it: the size of the rest, its first token, and where that ends.
  const sizes = new Array<number>(2 * words.length + 2).fill(0);
  const firsts = new Array<Token>(2 * words.length);
  const nexts = new Array<number>(2 * words.length);
  const consider = (at: number, first: Token, end: number): void => {
    const space = spacing(first);
    for (let way = 2 * at, size = first.text.length + sizes[2 * end + space]; way < 2 * at + 2; way++, size += space) {
      if (sizes[way] && sizes[way] <= size) continue;
      sizes[way] = size;
      firsts[way] = first;
      nexts[way] = 2 * end + space;
    }
  };
  for (let at = words.length - 1; at >= 0; at--) {
    consider(at, tokens[words[at]], at + 1);
    for (let end = at, node: Trie | undefined = trie; end < words.length && (node = node.next?.get(words[end++]));) {
      if (node.macro && node.macro !== own) consider(at, node.macro, end);
    }
  }
  const chosen: Token[] = [];
  for (let way = 0; way < firsts.length; way = nexts[way]) chosen.push(firsts[way]);
  return chosen;
}

function definitionOf({ text, body }: Macro): string {
  return `#define ${text} ${compactTokens(body)}`;
}

/** Counts the uses of the macros in some rows, and returns those that save nothing, the worst first. */
function unprofitable(macros: Macro[], rows: Token[][]): Macro[] {
  const sizes = new Map<Token, number>(macros.map((macro) => [macro, compactTokens(macro.body).length]));
  const gains = new Map(macros.map((macro) => [macro, -definitionOf(macro).length - 1]));
  for (const macro of macros) macro.uses = 0;
  for (const row of [...rows, ...macros.map(({ body }) => body)]) {
    row.forEach((token, i) => {
      if (!sizes.has(token)) return;
      const macro = token as Macro;
      const spaces = spacing(row[i - 1]) * (1 - spacing(macro.body[0])) +
        spacing(row[i + 1]) * (1 - spacing(macro.body.at(-1)));
      gains.set(macro, gains.get(macro)! + sizes.get(macro)! - macro.text.length - spaces);
      macro.uses++;
    });
  }
  return macros.filter((macro) => gains.get(macro)! <= 0).sort((a, b) => gains.get(a)! - gains.get(b)!);
}

/** The same `lines` in fewer bytes, and the definitions that must come first. `isTaken` tells the file's own names. */
export function abbreviate(
  lines: string[],
  isTaken: (name: string) => boolean,
): { definitions: string[]; lines: string[] } {
  const [tokens, indices] = [[] as Token[], new Map<string, number>()];
  const wordFor = (token: Token): number =>
    indices.get(token.text) ?? indices.set(token.text, tokens.push(token) - 1).get(token.text)!;
  const rows = lines.map((line) => line.startsWith("#") ? [] : tokensOf(line).map(wordFor));
  const longWords = tokens.flatMap(({ text }, word) => text.length > 2 ? [[word]] : []);
  let macros = [...longWords, ...repeatedPhrases(rows, tokens.length)]
    .map((words): Macro => ({ kind: "name", text: "??", before: " ", words, body: [], uses: 0 }));
  const write = (): Token[][] => {
    const trie = trieOf(macros);
    for (const macro of macros) macro.body = shortest(macro.words, tokens, trie, macro);
    return rows.map((row) => shortest(row, tokens, trie));
  };
  for (const share of DROPPED) {
    const losers = unprofitable(macros, write());
    const dropped = new Set(losers.slice(0, losers.length * share));
    macros = macros.filter((macro) => !dropped.has(macro)).sort((a, b) => b.uses - a.uses);
    let count = 0;
    for (const macro of macros) {
      do macro.text = shortName(count++, CAPITALS); while (isTaken(macro.text) || UNUSABLE.includes(macro.text));
    }
  }
  const written = write().map((row, i) => row.length ? compactTokens(row) : lines[i]);
  return { definitions: macros.map(definitionOf), lines: written };
}
