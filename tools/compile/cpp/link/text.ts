/** C++ as text: what it names, and how to write it in fewer bytes. */

const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/;
const LITERAL_OR_COMMENT = new RegExp(`${LITERAL.source}|//.*|/\\*.*?\\*/`, "g");

/** Code without its comments and what is in its literals. */
export function bareCode(text: string): string {
  return text.replace(LITERAL_OR_COMMENT, (part) => part[0] === "/" ? "" : '""');
}

/** The names that some code uses. Inside a struct, a plain call may be of a method. */
export function namesIn(code: string, isMember = false): string[] {
  return [...bareCode(code).matchAll(/(\.template |\.|->|\w*>?::)?\b([A-Za-z_]\w*)([(<]?)/g)].flatMap(
    ([, before, name, call]) => {
      if (before === "std::") return [];
      if (before && before !== "js::") return [before.replace(/\W+/, ""), call ? `.${name}(` : ""];
      return call ? [name, `${name}(`, isMember ? `.${name}(` : ""] : [name];
    },
  );
}

/** A line without the comments and spaces that only a reader needs. The runtime is best read in `runtime/`. */
export function compact(line: string): string {
  const parts = line.replace(LITERAL_OR_COMMENT, (part) => part[0] === "/" ? "" : part).trim().split(
    new RegExp(`(${LITERAL.source})`),
  );
  const squeezed = (code: string): string =>
    code.replace(
      /(?<=(.)) +(?=(.))/g,
      (_, before, after) => /^(\w\w|--|\+\+|&&|>=|\/\*|::|<:|\*=)$/.test(before + after) ? " " : "",
    ).replace(/^ (?=\W)|(?<=\W) $/g, "");
  return line.startsWith("#") ? line : parts.map((part, i) => i % 2 ? part : squeezed(part)).join("");
}
