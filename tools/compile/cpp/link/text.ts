/** C++ as text: its tokens, and how to write them in fewer bytes. */

/** One token of C++. A directive is one token, to the end of its line. */
export interface Token {
  /** `declared` is for a parser to give to a name where it is declared. */
  kind: "directive" | "literal" | "number" | "name" | "punctuator" | "declared";
  text: string;
  /** The spaces and comments in front of it. */
  before: string;
}

const KINDS: Partial<Record<Token["kind"], RegExp>> = {
  directive: /#.*/,
  literal: /(?:u8?)?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')\w*/,
  number: /\.?\d(?:[eEpP][+-]|[\w.])*/,
  name: /[\w$\x80-\uffff]+/,
  punctuator: /::|->|\.\.\.|\+\+|--|&&|\|\||[-+*/%&|^!=<]=|\S/,
};
const KIND_NAMES = Object.keys(KINDS) as Token["kind"][];
const TOKEN = new RegExp(
  String.raw`((?:\s+|//.*|/\*[^]*?\*/)*)(?:${Object.values(KINDS).map(({ source }) => `(${source})`).join("|")}|$)`,
  "y",
);

/** The tokens of some C++. Each `>` is a token of its own, since it may close a template. */
export function tokenise(code: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (;;) {
    const match = TOKEN.exec(code)!;
    const kind = KIND_NAMES.findIndex((_, i) => match[i + 2]);
    if (kind < 0) return tokens;
    tokens.push({ kind: KIND_NAMES[kind], text: match[kind + 2], before: match[1] });
  }
}

/** The pairs of characters that would read as one token, or open a comment. */
const FUSING = new Set("-- ++ && || >= <= == *= /* // :: <: <% %> -> << &=".split(" "));

function wouldFuse(left: Token, right: Token): boolean {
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
