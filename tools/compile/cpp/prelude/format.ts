/** The arguments of `console.log` as one text, with `%d`, `%s` and the like filled in. */
import { inspect } from "./inspect.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

/** How a value fills a directive. It gives undefined for a letter that is none. */
type Filler = (letter: string, value: Any) => string | undefined;

function denoFiller(letter: string, value: Any): string | undefined {
  if (letter === "s") return String(value);
  if (letter === "c") return "";
  if (letter === "o" || letter === "O") return inspect(value);
  if (letter === "j") return JSON.stringify(value);
  if (letter !== "d" && letter !== "i" && letter !== "f") return undefined;
  return `${typeof value === "symbol" ? NaN : letter === "f" ? parseFloat(value) : parseInt(value)}`;
}

export function format(values: Any[], fill: Filler = denoFiller, show: (value: Any) => string = inspect): string {
  let text = "";
  /** What is left of the first value, if that is a string. */
  let rest = "";

  /** Moves on to the next `%`, and gives the letter after it. */
  function nextLetter(): string {
    const at = native.indexOf(rest, "%", 0);
    const end = at < 0 ? rest.length : at;
    text += native.part(rest, 0, end);
    rest = native.part(rest, end, rest.length);
    return native.sliceText(rest, 1, 2);
  }

  function replaceDirective(filling: string | undefined): void {
    text += filling ?? (native.hasAt(rest, "%", 1) ? "%" : native.sliceText(rest, 0, 2));
    rest = native.sliceText(rest, 2, rest.length);
  }

  native.each(values, (value, i) => {
    if (i === 0 && typeof value === "string" && values.length > 1) {
      rest = value;
      return;
    }
    while (rest !== "") {
      const filling = fill(nextLetter(), value);
      replaceDirective(filling);
      if (filling !== undefined) return;
    }
    text += `${i > 0 ? " " : ""}${typeof value === "string" ? value : show(value)}`;
  });
  while (rest !== "") {
    nextLetter();
    replaceDirective(undefined);
  }
  return text;
}
