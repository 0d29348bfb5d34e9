/** The parts of the C++ program. They mention each other by token until they are linked. */
import type { Place } from "../syntax/tree.ts";

/** Matches a token, and captures the number of its piece. */
export const TOKEN: RegExp = /\uE000(\d+)\uE001/g;
/** Matches the mark at the start of a line that says where in the source it came from. */
export const PLACE_MARK: RegExp = /\uE002(\d+)\uE003/g;

/** One declaration. */
export interface Piece {
  kind: "constant" | "struct" | "global" | "function";
  /** The name that it would like. */
  name: string;
  token: string;
  comments: string[];
  /** Its text, in which its own name is a token too. A function's first line is its signature. */
  text: string;
  /** The names declared inside it, which would hide a piece of the same name. */
  locals: Set<string>;
  /** For a global, whether the collector must look at it. */
  isRoot?: boolean;
}

/** All the pieces of a program. */
export class Pieces {
  readonly all: Piece[] = [];
  readonly places: Place[] = [];
  /** Parts of the runtime that are needed though the text does not name them, such as operators. */
  readonly features = new Set<string>();

  add(kind: Piece["kind"], name: string, comments: string[] = []): Piece {
    const piece = {
      kind,
      name,
      comments,
      token: `\uE000${this.all.length}\uE001`,
      text: "",
      locals: new Set<string>(),
    };
    this.all.push(piece);
    return piece;
  }

  mark(place: Place): string {
    return `\uE002${this.places.push(place) - 1}\uE003`;
  }

  /** Where a line came from, if it has a mark. */
  placeOf(line: string): Place | undefined {
    const [mark] = line.matchAll(PLACE_MARK);
    return mark && this.places[+mark[1]];
  }
}

/** A line without its mark. */
export function unmarked(line: string): string {
  return line.replace(PLACE_MARK, "");
}
