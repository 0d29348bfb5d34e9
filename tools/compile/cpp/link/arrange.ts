/** Orders and names the declarations. */
import type { Emitted } from "../emit/emit.ts";
import { freeName, identifier, mayBeMacro } from "../emit/names.ts";
import { type Declaration, type Line, TOKEN } from "../emit/declarations.ts";
import { mentionsOf, mergeEqual } from "./merge.ts";
import { runtimeFunctions } from "./runtime.ts";
import { freeShortName, tokenise } from "./text.ts";

/** The lines of a declaration, with names in place of tokens. */
export interface Listing {
  declaration: Declaration;
  lines: Line[];
  /** Whether it is for a reader. If not, its names have been shortened. */
  isShown: boolean;
}

/** Which code is for a reader. */
export type Shown = "all" | "users" | "none";

/** A program in order. */
export interface Arrangement {
  /** For each half, what it needs and the one before it does not have. */
  sections: Listing[][];
  /** The name of each declaration that is kept. */
  names: Map<Declaration, string>;
  starts: string[];
}

type Mentions = (declaration: Declaration) => Declaration[];

const ORDER: Declaration["kind"][] = ["constant", "struct", "global", "function"];
/** The short names before this one are left to locals and to the runtime. */
const FIRST_SHORT_NAME = 27 * 26;

/** The declarations that `roots` reach and that have not been `seen`, each after those that it leads to. */
function postorder(roots: Declaration[], next: Mentions, seen: Set<Declaration>): Declaration[] {
  const done: Declaration[] = [];
  const visit = (declaration: Declaration): void => {
    if (seen.has(declaration)) return;
    seen.add(declaration);
    next(declaration).forEach(visit);
    done.push(declaration);
  };
  roots.forEach(visit);
  return done;
}

function isForbidden(name: string): boolean {
  return identifier(name) !== name || mayBeMacro(name);
}

/** Renames a function's locals in the order in which they come, so that code that is alike stays alike. */
function shortenLocals(declaration: Declaration): void {
  const names = new Map<string, string>();
  let last = -1;
  const shortened = (name: string): string => {
    if (!names.has(name)) {
      const [short, number] = freeShortName(last + 1, isForbidden);
      names.set(name, short);
      last = number;
    }
    return names.get(name)!;
  };
  declaration.lines = declaration.lines.filter(({ text }) => !text.startsWith("//")).map((line) => {
    const texts = tokenise(line.text).map(({ text, before }, i, all) =>
      before + (declaration.locals.has(text) && !/^(\.|->|::)$/.test(all[i - 1]?.text) ? shortened(text) : text)
    );
    return { ...line, text: texts.join("") };
  });
  declaration.locals = new Set(names.values());
}

/** Names the declarations. Those that no reader will see are not `known`, and get short names. */
function nameAll(declarations: Declaration[], known: Set<Declaration>, mentions: Mentions): Map<Declaration, string> {
  const hidden = new Map(declarations.map((declaration) => [declaration, new Set<string>()]));
  for (const user of declarations) {
    const all = mentions(user);
    // A function's own locals may hide its name, unless it calls itself.
    const needed = user.kind === "function" ? all.toSpliced(all.indexOf(user), 1) : all;
    for (const declaration of new Set(needed)) user.locals.forEach((name) => hidden.get(declaration)!.add(name));
  }
  const taken = new Set<string>();
  // By argument-dependent lookup, a call with one of the runtime's types also finds the runtime's functions.
  const rivals = runtimeFunctions();
  let last = FIRST_SHORT_NAME;
  return new Map(
    declarations.toSorted((a, b) => +known.has(b) - +known.has(a)).map((declaration) => {
      const isTaken = (wish: string): boolean =>
        taken.has(wish) || hidden.get(declaration)!.has(wish) || (declaration.kind === "function" && rivals.has(wish));
      let name;
      if (known.has(declaration)) name = freeName(declaration.name, isTaken);
      else [name, last] = freeShortName(last + 1, (wish) => isForbidden(wish) || isTaken(wish));
      taken.add(name);
      return [declaration, name];
    }),
  );
}

/** Some declarations in order, with prototypes of those that are mentioned before they are defined. */
function section(declarations: Declaration[], shown: Set<Declaration>, mentions: Mentions): Listing[] {
  const positions = new Map(declarations.map((declaration, i) => [declaration, i]));
  const early = new Set(
    declarations.flatMap((declaration, i) => mentions(declaration).filter((other) => positions.get(other)! > i)),
  );
  return ORDER.flatMap((kind) => {
    const own = declarations.filter((declaration) => declaration.kind === kind);
    const heads = own.filter((declaration) => early.has(declaration)).map((declaration) => ({
      declaration: { ...declaration, kind: "global" as const, comments: [] },
      lines: [{ text: declaration.lines[0].text.replace(/ \{$/, ";") }],
      isShown: shown.has(declaration),
    }));
    return [
      ...heads,
      ...own.map((declaration) => ({ declaration, lines: declaration.lines, isShown: shown.has(declaration) })),
    ];
  });
}

/** Arranges what the halves of a program reach among `all`. */
export function arrange(all: Declaration[], halves: Emitted[], shows: Shown): Arrangement {
  const merged = mergeEqual(all, halves.map(({ globals }) => globals));
  const known = new Map(all.map((declaration) => [declaration, mentionsOf(declaration).map((index) => merged[index])]));
  const mentions: Mentions = (declaration) => known.get(declaration)!;
  const [reached, placed] = [new Set<Declaration>(), new Set<Declaration>()];
  const starts = halves.map(({ start }) => merged[all.indexOf(start)]);
  const ordered = starts.map((start) => {
    // A struct must follow only those that it holds by value.
    const held: Mentions = (declaration) =>
      declaration.kind === "struct" ? mentions(declaration).filter(({ isByValue }) => isByValue) : [];
    const declarations = postorder(postorder([start], mentions, reached), held, placed);
    return ORDER.flatMap((kind) => declarations.filter((declaration) => declaration.kind === kind));
  });
  const shown = new Set(
    shows === "all" ? ordered.flat() : shows === "users" ? ordered[0].filter(({ isUsers }) => isUsers) : [],
  );
  for (const declaration of shown) {
    for (const other of mentions(declaration)) if (other.kind !== "function") shown.add(other);
  }
  for (const declaration of ordered.flat()) {
    if (declaration.kind === "function" && !shown.has(declaration)) shortenLocals(declaration);
  }
  const names = nameAll(ordered.flat(), new Set([...shown].flatMap(mentions)), mentions);
  const named = (line: Line): Line => ({
    ...line,
    text: line.text.replace(TOKEN, (_, index) => names.get(merged[index])!),
  });
  const sections = ordered.map((declarations) =>
    section(declarations, shown, mentions).map((listing) => ({ ...listing, lines: listing.lines.map(named) }))
  );
  return { sections, names, starts: starts.map((start) => names.get(start)!) };
}
