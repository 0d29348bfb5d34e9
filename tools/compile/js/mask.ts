const COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const STRING = /"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'/;
/** A slash starts a regular expression where no operand ends just before it. */
const PATTERN = /\/(?<=(?:[(,=:[&|?{;]|=>|\breturn|[^\w)\]]!)\s*\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\//;
const TOKEN = new RegExp([COMMENT, STRING, PATTERN, /[`{}]/].map(({ source }) => source).join("|"), "g");
const TEMPLATE_TEXT = /(?:\\[^]|\$(?!\{)|[^`\\$])*(`|\$\{|$)/y;

/** Spaces in place of all but the line breaks. */
function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/**
 * TypeScript with its comments and the insides of its strings blanked, so that a search finds code alone, at its true
 * offset. Loading a parser for this would slow the start of every solver.
 */
export function mask(source: string): string {
  /** For each open brace, whether closing it resumes a template. */
  const braces: boolean[] = [];
  let masked = "";
  for (;;) {
    TOKEN.lastIndex = masked.length;
    const match = TOKEN.exec(source);
    if (!match) return masked + source.slice(masked.length);
    const [token] = match;
    masked += source.slice(masked.length, match.index);
    if (token[0] === "/") masked += blank(token);
    else masked += token.length > 1 ? `"${blank(token.slice(1, -1))}"` : token;
    if (token === "{") braces.push(false);
    if (token === "`" || (token === "}" && braces.pop())) {
      TEMPLATE_TEXT.lastIndex = masked.length;
      const [text, end] = TEMPLATE_TEXT.exec(source) ?? ["", ""];
      masked += blank(text);
      if (end === "${") braces.push(true);
    }
  }
}
