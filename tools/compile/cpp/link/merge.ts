/** Merges the functions and structs that have come out the same, as many instances do. */
import { type Piece, PLACE_MARK, TOKEN } from "../represent/pieces.ts";
import type { Place } from "../syntax/tree.ts";

/** The numbers of the pieces that `piece` mentions, in order. */
export function mentionsOf(piece: Piece): number[] {
  return [...piece.text.matchAll(TOKEN)].map(([, number]) => +number);
}

/** For each piece, the first that is the same: equal in text, and mentioning pieces that are the same in turn. */
export function mergeEqual(all: Piece[], places: Place[]): Piece[] {
  const classify = (keys: string[]): number[] => {
    const first = new Map<string, number>();
    return keys.map((key, i) => first.get(key) ?? (first.set(key, i), i));
  };
  const mentions = all.map(mentionsOf);
  const outline = ({ text }: Piece): string =>
    text.replace(TOKEN, "").replace(PLACE_MARK, (_, mark) => `${places[mark].module.path}:${places[mark].line}`);
  let classes = classify(all.map((piece, i) => piece.kind === "global" ? `${i}` : `${piece.name} ${outline(piece)}`));
  // Classes are split until none splits any more, as in minimising an automaton.
  for (let count = 0; count < new Set(classes).size;) {
    count = new Set(classes).size;
    classes = classify(mentions.map((numbers, i) => [i, ...numbers].map((number) => classes[number]).join()));
  }
  return classes.map((first) => all[first]);
}
