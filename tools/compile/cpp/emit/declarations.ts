/** The declarations that a program becomes. They mention each other by tokens, and get their names when linked. */
import type { Place } from "../ir/ir.ts";

/** One line of C++, without its indentation. */
export interface Line {
  text: string;
  /** Where it comes from. */
  place?: Place;
  /** Whether it may fail, so that a message needs its place. */
  mayFail?: boolean;
  /** The places that allowed its guesses. */
  guesses?: Place[];
}

/** A struct, a global or a function. */
export interface Declaration {
  kind: "constant" | "struct" | "global" | "function";
  /** What it would like to be called. */
  name: string;
  /** What stands for its name in any declaration. */
  token: string;
  lines: Line[];
  comments: string[];
  /** The names that it declares inside itself. */
  locals: Set<string>;
  /** For a struct, whether it is held by value; for a global, whether the collector must look at it. */
  isByValue?: boolean;
  isRoot?: boolean;
  /** For a function, whether the user wrote it. */
  isUsers?: boolean;
}

/** Matches a token, and captures the index of its declaration. */
export const TOKEN: RegExp = /\uE000(\d+)\uE001/g;

/** Adds an empty declaration to `declarations`. */
export function addDeclaration(
  declarations: Declaration[],
  kind: Declaration["kind"],
  name: string,
  comments: string[] = [],
): Declaration {
  const declaration: Declaration = {
    kind,
    name,
    token: `\uE000${declarations.length}\uE001`,
    lines: [],
    comments,
    locals: new Set(),
  };
  declarations.push(declaration);
  return declaration;
}
