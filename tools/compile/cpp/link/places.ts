/** The table that turns a line of the C++ back into a file and a line of the source, for error messages. */
import { bytesLiteral } from "../emit/literals.ts";
import type { Place } from "../ir/ir.ts";

/** A capital stands for a step down the source and a small letter for one up, of at most this many lines. */
const LONGEST_STEP = 13;

/** The definition of the runtime's `print_place`. `places` has one entry for each line from `FIRST_LINE` on. */
export function placeTable(places: (Place | undefined)[]): string {
  const labels = [...new Set(places.flatMap((place) => place?.module.label ?? []))];
  let last: Place | undefined;
  const steps = places.map((place = last) => {
    const step = !place ? 0 : place.module === last?.module ? place.line - last.line : Infinity;
    last = place;
    if (Math.abs(step) <= LONGEST_STEP) return step ? String.fromCharCode((step > 0 ? 64 : 96) + Math.abs(step)) : ".";
    return `${labels.indexOf(place!.module.label)}:${place!.line};`;
  });
  const rows = steps.join("").match(/.{1,112}/g) ?? [""];
  return `void js::print_place(int line) {
  const char* files[] = {${[...labels, ""].map(bytesLiteral).join(", ")}};
  char* at = (char*)${rows.map((row) => `"${row}"`).join("\n    ")};
  long file = 0, source = 0;
  for (line -= FIRST_LINE; line > 0 && *at; line--, at++) {
    if (*at >= '0' && *at <= '9') file = strtol(at, &at, 10), source = strtol(at + 1, &at, 10);
    else if (*at != '.') source += *at < 'a' ? *at - 64 : 96 - *at;
  }
  if (source && !line) fprintf(stderr, "%s:%ld: ", files[file], source);
}`;
}
