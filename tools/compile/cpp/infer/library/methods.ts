/** Finds the methods of built-in values. */
import type { Use } from "../../syntax/tree.ts";
import { type Argument, callClosure } from "../calls.ts";
import type { Frame } from "../frame.ts";
import { writable } from "../freezing.ts";
import { describe } from "../properties.ts";
import type { Term } from "../terms.ts";
import { type Atom, isTyped } from "../types.ts";
import { ARRAY_METHODS, BUFFER_METHODS, TYPED_ARRAY_METHODS } from "./arrays.ts";
import { Call, entryOf, type Library } from "./call.ts";
import { ITERATOR_METHODS } from "./iterators.ts";
import { MAP_METHODS, SET_METHODS } from "./maps.ts";
import { NUMBER_METHODS } from "./numbers.ts";
import { REGEXP_METHODS } from "./regexps.ts";
import { STRING_METHODS } from "./strings.ts";

const MUTATORS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin)$/;

/** For each kind, its methods, and the class whose prototype a program may add to. */
function libraryOf({ kind }: Atom): [Library, object] {
  if (isTyped(kind)) return [kind === "Buffer" ? BUFFER_METHODS : TYPED_ARRAY_METHODS, Uint8Array];
  const libraries: Record<string, [Library, object]> = {
    array: [ARRAY_METHODS, Array],
    string: [STRING_METHODS, String],
    number: [NUMBER_METHODS, Number],
    bigint: [NUMBER_METHODS, BigInt],
    boolean: [NUMBER_METHODS, Boolean],
    map: [MAP_METHODS, Map],
    set: [SET_METHODS, Set],
    iterator: [ITERATOR_METHODS, Iterator],
    ArrayBuffer: [{}, ArrayBuffer],
    regexp: [REGEXP_METHODS, RegExp],
  };
  return libraries[kind];
}

function extensionOf(frame: Frame, atom: Atom, name: string) {
  return frame.analysis.program.extensions.get(`${(libraryOf(atom)[1] as { name: string }).name}.${name}`);
}

export function hasLibraryMethod(frame: Frame, atom: Atom, name: string): boolean {
  return !!(extensionOf(frame, atom, name) ?? entryOf(libraryOf(atom)[0], name));
}

/** `self.name(...given)`, where `self` is of one kind, and neither an object nor a function. */
export function callLibraryMethod(frame: Frame, self: Term, name: string, given: Argument[], use: Use): Term {
  const [atom] = self.type;
  const extension = extensionOf(frame, atom, name);
  if (extension) return callClosure(frame, frame.instance.closureOf(extension), given, { self, use });
  const [library, { prototype }] = libraryOf(atom) as [Library, { prototype: object }];
  const entry = entryOf(library, name);
  if (entry) {
    return new Call(frame, atom.kind === "array" && MUTATORS.test(name) ? writable(self) : self, given, use).run(entry);
  }
  if (!(name in prototype) && atom.kind !== "Buffer") frame.fail(`${name} is not a method of ${describe(atom)}`);
  return frame.refuse(`the method ${name} of ${describe(atom)} is not supported; write it as a loop`);
}
