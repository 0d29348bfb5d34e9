/**
 * Abbreviates the phrases that compacted code repeats, with macros. The phrases are found by Larsson and Moffat's
 * Re-Pair, which keeps replacing the commonest pairs of neighbours.
 */
import { compactTokens, shortName, type Token, tokenise, wouldFuse } from "./text.ts";

/** A token, or two phrases in a row. */
interface Phrase {
  id: number;
  token?: Token;
  parts: Phrase[];
  /** How often it is written, and whether that is by a macro. */
  uses: number;
  isMacro: boolean;
}

/** In bytes: what a definition costs besides its phrase, and what a use does, with the spaces that it may need. */
const DEFINITION = 12;
const USE = 3;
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

/** Replaces pairs in `rows` until none comes twice, and adds each to `phrases`. */
function pairUp(rows: Phrase[][], phrases: Phrase[]): void {
  for (;;) {
    const { length } = phrases;
    const counts = new Map<number, number>();
    for (const row of rows) {
      for (let i = 1; i < row.length; i++) {
        const pair = row[i - 1].id * length + row[i].id;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      }
    }
    const common = [...counts].filter(([, count]) => count > 1).sort(([, a], [, b]) => b - a);
    if (!common.length) return;
    // One round takes all the pairs that are nearly as common as the first, and that cannot overlap.
    const [chosen, lefts, rights] = [new Map<number, Phrase>(), new Set<Phrase>(), new Set<Phrase>()];
    for (const [pair, count] of common) {
      const parts = [phrases[Math.floor(pair / length)], phrases[pair % length]];
      if (count * 3 < common[0][1] * 2) break;
      if (rights.has(parts[0]) || lefts.has(parts[1])) continue;
      lefts.add(parts[0]);
      rights.add(parts[1]);
      chosen.set(pair, phrases[phrases.length] = { id: phrases.length, parts, uses: 0, isMacro: false });
    }
    for (const row of rows) {
      let kept = 0;
      for (let i = 0; i < row.length; i++) {
        const pair = i + 1 < row.length && lefts.has(row[i]) && chosen.get(row[i].id * length + row[i + 1].id);
        row[kept++] = pair || row[i];
        if (pair) i++;
      }
      row.length = kept;
    }
  }
}

/**
 * Makes macros of the phrases that are worth it. Each choice changes what the others gain, so it is made a few times.
 */
function chooseMacros(rows: Phrase[][], phrases: Phrase[]): void {
  for (let round = 0; round < 3; round++) {
    const sizes: number[] = [];
    for (const { token, parts } of phrases) {
      const size = parts.reduce((sum, { id, isMacro }) => sum + (isMacro ? USE : sizes[id]), 0);
      sizes.push(token ? token.text.length + (token.kind === "punctuator" ? 0 : USE - 2) : size);
    }
    for (const phrase of phrases) phrase.uses = 0;
    for (const row of rows) for (const phrase of row) phrase.uses++;
    for (const phrase of phrases.toReversed()) {
      const size = sizes[phrase.id];
      phrase.isMacro = phrase.uses * (size - USE) > DEFINITION + size;
      for (const part of phrase.parts) part.uses += phrase.isMacro ? 1 : phrase.uses;
    }
  }
}

/** The same `lines` in fewer bytes, and the definitions that must come first. `isTaken` tells the file's own names. */
export function abbreviate(
  lines: string[],
  isTaken: (name: string) => boolean,
): { definitions: string[]; lines: string[] } {
  const words = new Map<string, Phrase>();
  const wordFor = (token: Token): Phrase =>
    words.get(token.text) ??
      words.set(token.text, { id: words.size, token, parts: [], uses: 0, isMacro: false }).get(token.text)!;
  const rows = lines.map((line) => line.startsWith("#") ? [] : tokensOf(line).map(wordFor));
  const phrases = [...words.values()];
  pairUp(rows, phrases);
  chooseMacros(rows, phrases);

  const names = new Map<Phrase, Token>();
  let count = 0;
  for (const phrase of phrases.filter(({ isMacro }) => isMacro).sort((a, b) => b.uses - a.uses)) {
    let text;
    do text = shortName(count++, CAPITALS); while (isTaken(text) || UNUSABLE.includes(text));
    names.set(phrase, { kind: "name", text, before: " " });
  }
  const spelt = ({ token, parts }: Phrase): Token[] => token ? [token] : parts.flatMap(written);
  const written = (phrase: Phrase): Token[] => names.has(phrase) ? [names.get(phrase)!] : spelt(phrase);
  return {
    definitions: [...names].map(([phrase, { text }]) => `#define ${text} ${compactTokens(spelt(phrase))}`),
    lines: rows.map((row, i) => row.length ? compactTokens(row.flatMap(written)) : lines[i]),
  };
}
