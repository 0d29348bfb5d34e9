/** Orders and names the pieces. */
import type { Emitted } from "../emit/emit.ts";
import { freeName, identifier, mayBeMacro } from "../emit/names.ts";
import { type Line, type Piece, TOKEN } from "../emit/pieces.ts";
import { mentionsOf, mergeEqual } from "./merge.ts";
import { runtimeFunctions } from "./runtime.ts";
import { shortName, tokenise } from "./text.ts";

/** The lines of a piece, with names in place of tokens. */
export interface Declaration {
  piece: Piece;
  lines: Line[];
  /** Whether it is for a reader. If not, its names have been shortened. */
  isShown: boolean;
}

/** Which code is for a reader. */
export type Shown = "all" | "users" | "none";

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
/** The short names before this one are left to locals and to the runtime. */
const FIRST_SHORT_NAME = 27 * 26;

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

/** The shortest name from the `from`-th on that C++ allows and that is not taken, and its number. */
function freeShortName(from: number, isTaken: (name: string) => boolean): [name: string, number: number] {
  const name = shortName(from);
  const isFree = identifier(name) === name && !mayBeMacro(name) && !isTaken(name);
  return isFree ? [name, from] : freeShortName(from + 1, isTaken);
}

/** Renames a function's locals in the order in which they come, so that code that is alike stays alike. */
function shortenLocals(piece: Piece): void {
  const names = new Map<string, string>();
  let last = -1;
  const shortened = (name: string): string => {
    if (!names.has(name)) {
      const [short, number] = freeShortName(last + 1, () => false);
      names.set(name, short);
      last = number;
    }
    return names.get(name)!;
  };
  piece.lines = piece.lines.filter(({ text }) => !text.startsWith("//")).map((line) => {
    const texts = tokenise(line.text).map(({ text, before }, i, all) =>
      before + (piece.locals.has(text) && !/^(\.|->|::)$/.test(all[i - 1]?.text) ? shortened(text) : text)
    );
    return { ...line, text: texts.join("") };
  });
  piece.locals = new Set(names.values());
}

/** Names the pieces. Those that no reader will see are not `known`, and get short names. */
function nameAll(pieces: Piece[], known: Set<Piece>, mentions: Mentions): Map<Piece, string> {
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
  let last = FIRST_SHORT_NAME;
  return new Map(
    pieces.toSorted((a, b) => +known.has(b) - +known.has(a)).map((piece) => {
      const isTaken = (wish: string): boolean =>
        taken.has(wish) || hidden.get(piece)!.has(wish) || (piece.kind === "function" && rivals.has(wish));
      let name;
      if (known.has(piece)) name = freeName(piece.name, isTaken);
      else [name, last] = freeShortName(last + 1, isTaken);
      taken.add(name);
      return [piece, name];
    }),
  );
}

/** Some pieces in order, with declarations of those that are mentioned before they are defined. */
function section(pieces: Piece[], shown: Set<Piece>, mentions: Mentions): Declaration[] {
  const positions = new Map(pieces.map((piece, i) => [piece, i]));
  const early = new Set(pieces.flatMap((piece, i) => mentions(piece).filter((other) => positions.get(other)! > i)));
  return ORDER.flatMap((kind) => {
    const own = pieces.filter((piece) => piece.kind === kind);
    const heads = own.filter((piece) => early.has(piece)).map((piece) => ({
      piece: { ...piece, kind: "global" as const, comments: [] },
      lines: [{ text: piece.lines[0].text.replace(/ \{$/, ";") }],
      isShown: shown.has(piece),
    }));
    return [...heads, ...own.map((piece) => ({ piece, lines: piece.lines, isShown: shown.has(piece) }))];
  });
}

/** Arranges what the halves of a program reach among `all`. */
export function arrange(all: Piece[], halves: Emitted[], shows: Shown): Arrangement {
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
  const shown = new Set(
    shows === "all" ? ordered.flat() : shows === "users" ? ordered[0].filter(({ isUsers }) => isUsers) : [],
  );
  for (const piece of shown) for (const other of mentions(piece)) if (other.kind !== "function") shown.add(other);
  for (const piece of ordered.flat()) if (piece.kind === "function" && !shown.has(piece)) shortenLocals(piece);
  const names = nameAll(ordered.flat(), new Set([...shown].flatMap(mentions)), mentions);
  const named = (line: Line): Line => ({
    ...line,
    text: line.text.replace(TOKEN, (_, index) => names.get(merged[index])!),
  });
  const sections = ordered.map((pieces) =>
    section(pieces, shown, mentions).map((declaration) => ({ ...declaration, lines: declaration.lines.map(named) }))
  );
  return { sections, names, starts: starts.map((start) => names.get(start)!) };
}
