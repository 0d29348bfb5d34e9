/** Orders and names the pieces. */
import type { Emitted } from "../emit/emit.ts";
import { freeName } from "../emit/names.ts";
import { type Line, type Piece, TOKEN } from "../emit/pieces.ts";
import { mentionsOf, mergeEqual } from "./merge.ts";
import { runtimeFunctions } from "./runtime.ts";

/** The lines of a piece, with names in place of tokens. */
export interface Declaration {
  piece: Piece;
  lines: Line[];
}

/** A program in order. */
export interface Arrangement {
  /** For each half, what it needs and the one before it does not have. */
  sections: Declaration[][];
  /** The name of each piece that is kept. */
  names: Map<Piece, string>;
  starts: string[];
}

type Mentions = (piece: Piece) => Piece[];

const ORDER: Piece["kind"][] = ["constant", "struct", "global", "function"];

/** The pieces that `roots` reach and that have not been `seen`, each after those that it leads to. */
function postorder(roots: Piece[], next: Mentions, seen: Set<Piece>): Piece[] {
  const done: Piece[] = [];
  const visit = (piece: Piece): void => {
    if (seen.has(piece)) return;
    seen.add(piece);
    next(piece).forEach(visit);
    done.push(piece);
  };
  roots.forEach(visit);
  return done;
}

function nameAll(pieces: Piece[], mentions: Mentions): Map<Piece, string> {
  const hidden = new Map(pieces.map((piece) => [piece, new Set<string>()]));
  for (const user of pieces) {
    const all = mentions(user);
    // A function's own locals may hide its name, unless it calls itself.
    const needed = user.kind === "function" ? all.toSpliced(all.indexOf(user), 1) : all;
    for (const piece of new Set(needed)) user.locals.forEach((name) => hidden.get(piece)!.add(name));
  }
  const taken = new Set<string>();
  // By argument-dependent lookup, a call with one of the runtime's types also finds the runtime's functions.
  const rivals = runtimeFunctions();
  return new Map(pieces.map((piece) => {
    const name = freeName(
      piece.name,
      (wish) => taken.has(wish) || hidden.get(piece)!.has(wish) || (piece.kind === "function" && rivals.has(wish)),
    );
    taken.add(name);
    return [piece, name];
  }));
}

/** Some pieces in order, with declarations of those that are mentioned before they are defined. */
function section(pieces: Piece[], mentions: Mentions): Declaration[] {
  const positions = new Map(pieces.map((piece, i) => [piece, i]));
  const early = new Set(pieces.flatMap((piece, i) => mentions(piece).filter((other) => positions.get(other)! > i)));
  return ORDER.flatMap((kind) => {
    const own = pieces.filter((piece) => piece.kind === kind);
    const heads = own.filter((piece) => early.has(piece)).map((piece) => ({
      piece: { ...piece, kind: "global" as const, comments: [] },
      lines: [{ text: piece.lines[0].text.replace(/ \{$/, ";") }],
    }));
    return [...heads, ...own.map((piece) => ({ piece, lines: piece.lines }))];
  });
}

/** Arranges what the halves of a program reach among `all`. */
export function arrange(all: Piece[], halves: Emitted[]): Arrangement {
  const merged = mergeEqual(all, halves.map(({ globals }) => globals));
  const known = new Map(all.map((piece) => [piece, mentionsOf(piece).map((index) => merged[index])]));
  const mentions: Mentions = (piece) => known.get(piece)!;
  const [reached, placed] = [new Set<Piece>(), new Set<Piece>()];
  const starts = halves.map(({ start }) => merged[all.indexOf(start)]);
  const ordered = starts.map((start) => {
    // A struct must follow only those that it holds by value.
    const held: Mentions = (piece) =>
      piece.kind === "struct" ? mentions(piece).filter(({ isByValue }) => isByValue) : [];
    const pieces = postorder(postorder([start], mentions, reached), held, placed);
    return ORDER.flatMap((kind) => pieces.filter((piece) => piece.kind === kind));
  });
  const names = nameAll(ordered.flat(), mentions);
  const named = (line: Line): Line => ({
    ...line,
    text: line.text.replace(TOKEN, (_, index) => names.get(merged[index])!),
  });
  const sections = ordered.map((pieces) =>
    section(pieces, mentions).map(({ piece, lines }) => ({ piece, lines: lines.map(named) }))
  );
  return { sections, names, starts: starts.map((start) => names.get(start)!) };
}
