/** Merges the functions and structs that have come out the same, as many instances do, and much of the two halves. */
import { type Declaration, TOKEN } from "../emit/declarations.ts";

/** The indices of the declarations that `declaration` mentions, in order. */
export function mentionsOf({ lines }: Declaration): number[] {
  return lines.flatMap(({ text }) => Array.from(text.matchAll(TOKEN), ([, index]) => +index));
}

/**
 * For each declaration, the first that is the same: equal in text, and mentioning declarations that are the same in
 * turn. A global can be shared only with the other half, which never runs at the same time; `halves` lists the globals
 * of each.
 */
export function mergeEqual(all: Declaration[], halves: Declaration[][]): Declaration[] {
  const classify = (keys: string[]): number[] => {
    const first = new Map<string, number>();
    return keys.map((key, i) => first.get(key) ?? (first.set(key, i), i));
  };
  const ranks = new Map(
    halves.flatMap((globals) =>
      [...Map.groupBy(globals, ({ name }) => name).values()].flatMap((same) =>
        same.map((declaration, i) => [declaration, i])
      )
    ),
  );
  const outline = (declaration: Declaration): string =>
    `${declaration.name} ${ranks.get(declaration)} ` +
    declaration.lines.filter(({ text }) => text && !text.startsWith("//")).map(({ text, place, mayFail }) =>
      text.replace(TOKEN, "").replace(/^INLINE /, "") + (mayFail ? `${place!.module.path}:${place!.line}` : "")
    ).join("\n");
  const mentions = all.map(mentionsOf);
  let classes = classify(all.map(outline));
  // Classes are split until none splits any more, as in minimising an automaton.
  for (let count = 0; count < new Set(classes).size;) {
    count = new Set(classes).size;
    classes = classify(mentions.map((indices, i) => [i, ...indices].map((index) => classes[index]).join()));
  }
  return classes.map((first) => all[first]);
}
