/** Orders and names the pieces, and finds those that belong in the template. */
import { freeName } from "../represent/names.ts";
import { type Piece, TOKEN } from "../represent/pieces.ts";
import type { Place } from "../syntax/tree.ts";
import { mentionsOf, mergeEqual } from "./merge.ts";
import { runtimeFunctions } from "./runtime.ts";
import { bareCode } from "./text.ts";

/** The pieces that a program reaches, in order. Those that depend on `Num` are `templated`. */
export interface Arrangement {
  plain: Piece[];
  templated: Piece[];
  names: Map<Piece, string>;
  /** The C++ of them all, with its place marks. */
  lines: string[];
}

type Mentions = (piece: Piece) => Piece[];

const ORDER: Piece["kind"][] = ["constant", "struct", "global", "function"];

/** The pieces that the first one reaches, each after those that it needs. */
function inOrder(start: Piece, mentions: Mentions): Piece[] {
  const walk = (roots: Piece[], next: (piece: Piece) => Piece[]): Piece[] => {
    const [seen, done] = [new Set<Piece>(), [] as Piece[]];
    const visit = (piece: Piece): void => {
      if (seen.has(piece)) return;
      seen.add(piece);
      next(piece).forEach(visit);
      done.push(piece);
    };
    roots.forEach(visit);
    return done;
  };
  const reached = walk([start], mentions);
  // A struct needs only those that it holds by value.
  const held = (piece: Piece): Piece[] =>
    piece.kind !== "struct" ? [] : mentions(piece).filter(({ token }) => !piece.text.includes(`${token}*`));
  const ordered = walk(reached, held);
  return ORDER.flatMap((kind) => ordered.filter((piece) => piece.kind === kind));
}

/** The pieces that depend on `Num`, and so belong to the template. */
function genericAmong(pieces: Piece[], mentions: Mentions): Set<Piece> {
  const generic = new Set(pieces.filter(({ text }) => /\bNum(32)?\b/.test(bareCode(text))));
  // The loop also visits what it adds to the set.
  for (const used of generic) for (const piece of pieces) if (mentions(piece).includes(used)) generic.add(piece);
  return generic;
}

function nameAll(pieces: Piece[], mentions: Mentions): Map<Piece, string> {
  const hidden = new Map(pieces.map((piece) => [piece, new Set<string>()]));
  for (const user of pieces) {
    for (const piece of new Set(mentions(user))) {
      if (piece !== user || piece.kind === "struct" || user.text.split(user.token).length > 2) {
        user.locals.forEach((name) => hidden.get(piece)!.add(name));
      }
    }
  }
  const taken = new Set<string>();
  // By argument-dependent lookup, a call with one of the runtime's types also finds the runtime's functions.
  const rivals = runtimeFunctions();
  const isContested = ({ kind, text }: Piece, name: string): boolean =>
    kind === "function" && rivals.has(name) &&
    !/\(((bool|int|[iu]\d+|double|Num\d*) \w+(, )?)*\) \{$/.test(text.split("\n")[0]);
  return new Map(pieces.map((piece) => {
    const name = freeName(
      piece.name,
      (wish) => taken.has(wish) || hidden.get(piece)!.has(wish) || isContested(piece, wish),
    );
    taken.add(name);
    return [piece, name];
  }));
}

/** The lines for some pieces, with declarations of those that are mentioned before they are defined. */
function section(pieces: Piece[], mentions: Mentions, inTemplate: boolean): string[] {
  const early = new Set(pieces.flatMap((piece, i) => mentions(piece).filter((other) => pieces.indexOf(other) > i)));
  const qualified = ({ kind, text }: Piece): string =>
    kind === "struct" || (!inTemplate && (kind !== "function" || text.includes("\uE003INLINE "))) ? text : text.replace(
      /^(\uE002\d+\uE003)?(\[\[noreturn\]\] )?/,
      kind === "global" ? "static inline " : inTemplate ? "$&static " : "$&inline ",
    );
  return ORDER.flatMap((kind) => {
    const own = pieces.filter((piece) => piece.kind === kind);
    const declarations = own.filter((piece) => early.has(piece) && (kind === "struct" || !inTemplate))
      .map(({ text }) => text.split("\n")[0].replace(/( : .*)? \{$/, ";"));
    const isSpaced = kind === "struct" || kind === "function";
    const definitions = own.flatMap((piece) => [
      ...isSpaced ? [""] : [],
      ...piece.comments.filter((line) => line).map((line) => `// ${line}`),
      ...qualified(piece).split("\n"),
    ]);
    return [...own.length && (!isSpaced || declarations.length) ? [""] : [], ...declarations, ...definitions];
  });
}

/** Arranges what the first of `all` reaches. */
export function arrange(all: Piece[], places: Place[]): Arrangement {
  const merged = mergeEqual(all, places);
  const known = new Map(all.map((piece) => [piece, mentionsOf(piece).map((number) => merged[number])]));
  const mentions: Mentions = (piece) => known.get(piece)!;
  const pieces = inOrder(all[0], mentions);
  const generic = genericAmong(pieces, mentions);
  const names = nameAll(pieces, mentions);
  const plain = pieces.filter((piece) => !generic.has(piece));
  const templated = pieces.filter((piece) => generic.has(piece));
  const lines = [
    ...section(plain, mentions, false),
    ...!generic.size ? [] : [
      "",
      "// Num and Num32 are integers. If a number that was taken to be whole is not, it starts over with doubles.",
      "template <class Num, class Num32> struct Program {",
      ...section(templated, mentions, true).slice(1),
      "};",
    ],
  ].map((line) => line.replace(TOKEN, (_, number) => names.get(merged[number])!));
  return { plain, templated, names, lines };
}
