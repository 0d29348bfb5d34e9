/** C++ as text: its tokens, and how to write them in fewer bytes. */

/** One token of C++. A directive is one token, to the end of its line. */
export interface Token {
  /** `declared` is for a parser to give to a name where it is declared. */
  kind: "directive" | "literal" | "number" | "name" | "punctuator" | "declared";
  text: string;
  /** The spaces and comments in front of it. */
  before: string;
}

/** A line is broken after the first statement that ends past this column, since some judges limit a line's length. */
export const LONG_LINE = 800;

const SPACE = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
/** In the order in which they are tried. */
const KINDS: [Token["kind"], RegExp][] = [
  ["name", /(?!(?:u8?|U)["'])[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/y],
  ["punctuator", /::|->|\.\.\.|\+\+|--|&&|\|\||[-+*/%&|^!=<]=|\.(?!\d)|[^\w"'#.]/y],
  ["number", /\.?\d(?:[eEpP][+-]|[\w.])*/y],
  ["directive", /#.*/y],
  ["literal", /(?:u8?|U)?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')\w*|./y],
];

/** Where a match of a sticky pattern ends, or 0. */
function endOf(pattern: RegExp, code: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(code);
  return pattern.lastIndex;
}

/** The tokens of some C++. Each `>` is a token of its own, since it may close a template. */
export function tokenise(code: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0, start; (start = endOf(SPACE, code, at)) < code.length;) {
    const before = code.slice(at, start);
    let tried = 0;
    while (!(at = endOf(KINDS[tried][1], code, start))) tried++;
    tokens.push({ kind: KINDS[tried][0], text: code.slice(start, at), before });
  }
  return tokens;
}

/** The pairs of characters that would read as one token, or open a comment. */
const FUSING = new Set("-- ++ && || >= <= == *= /* // :: <: <% %> -> << &=".split(" "));

/** Whether two tokens need a space between them. */
export function wouldFuse(left: Token, right: Token): boolean {
  if (left.kind === "number" && /[ep][+-]|.\./i.test(left.text.at(-1) + right.text[0])) return true;
  if (left.kind === "punctuator") return FUSING.has(left.text.at(-1) + right.text[0]);
  return right.kind !== "punctuator";
}

/** Tokens without the comments and spaces that only a reader needs. */
export function compactTokens(tokens: Token[]): string {
  let text = "";
  tokens.forEach((token, i) => {
    const last = tokens[i - 1];
    if (last?.kind === "directive" || (last && token.kind === "directive")) text += "\n";
    else if (last && (token.before || token.kind === "literal") && wouldFuse(last, token)) text += " ";
    text += token.text;
  });
  return text;
}

/** A line without the comments and spaces that only a reader needs. */
export function compact(line: string): string {
  return compactTokens(tokenise(line));
}

const SMALL_LETTERS = "abcdefghijklmnopqrstuvwxyz";
const LATER_LETTERS = `${SMALL_LETTERS}${SMALL_LETTERS.toUpperCase()}0123456789`;

/** The `n`-th name, from the shortest on, of those that start with one of `initials`. */
export function shortName(n: number, initials: string = SMALL_LETTERS): string {
  let name = initials[n % initials.length];
  for (n = Math.floor(n / initials.length); n-- > 0; n = Math.floor(n / LATER_LETTERS.length)) {
    name += LATER_LETTERS[n % LATER_LETTERS.length];
  }
  return name;
}

/** The shortest name from the `from`-th on that is not taken, and its number. */
export function freeShortName(from: number, isTaken: (name: string) => boolean): [name: string, number: number] {
  while (isTaken(shortName(from))) from++;
  return [shortName(from), from];
}
