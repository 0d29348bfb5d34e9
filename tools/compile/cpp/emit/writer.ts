/** The state of emitting: for the whole program, and inside one function. */
import type { Analysis } from "../infer/frame.ts";
import type { Binding, Instance } from "../infer/instances.ts";
import { knownValue } from "../infer/types.ts";
import { freeName } from "../represent/names.ts";
import { type Piece, Pieces } from "../represent/pieces.ts";
import { type HeapScope, Storage } from "../represent/storage.ts";
import { Types } from "../represent/types.ts";
import { type Label, type Place, PRELUDE_LABEL } from "../syntax/tree.ts";
import { type Code, literal, primary } from "./code.ts";
import { EffectTable } from "./effects.ts";

/** What all functions share. */
export class Output {
  readonly pieces: Pieces = new Pieces();
  readonly types: Types;
  readonly storage: Storage;
  readonly effects: EffectTable = new EffectTable();
  readonly refusals: { place: Place; message: string }[] = [];
  /** The functions that are called. Those with no text are still to be written. */
  readonly functions = new Map<Instance, Piece>();
  private readonly globals = new Map<Binding, Piece>();

  constructor(readonly analysis: Analysis) {
    this.types = new Types(this.pieces, analysis.program.typeNames);
    this.storage = new Storage(this.pieces, this.types);
  }

  functionOf(instance: Instance): string {
    const { name, comments, constructs, isMethod } = instance.node;
    const wish = constructs && isMethod && !instance.creates
      ? `init_${constructs.name}`
      : constructs && !isMethod
      ? `new_${name}`
      : name;
    if (!this.functions.has(instance)) this.functions.set(instance, this.pieces.add("function", wish, comments));
    return this.functions.get(instance)!.token;
  }

  /** The name of a constant or a global variable. */
  globalOf(binding: Binding): string {
    if (!this.globals.has(binding)) {
      const isConstant = this.storage.homeOf(binding) === "constant";
      const piece = this.pieces.add(isConstant ? "constant" : "global", binding.name, binding.variable?.comments);
      const type = this.types.of(binding.slot.type);
      piece.text = isConstant
        ? `constexpr ${type} ${piece.token} = ${literal(knownValue(binding.slot.type), type).text};`
        : `${type} ${piece.token};`;
      piece.isRoot = !isConstant && !/^(Maybe<)?(bool|int|i64|u64|i128|double|Num|Num32)>?$/.test(type);
      this.globals.set(binding, piece);
    }
    return this.globals.get(binding)!.token;
  }
}

/** A statement that `break` or `continue` may leave, and the labels that `goto` has needed for that. */
export interface Target {
  label: Label;
  kind: "loop" | "switch" | "block";
  break?: string;
  continue?: string;
}

/** Writes one function. */
export class Writer {
  place: Place;
  /** Innermost last. */
  targets: Target[] = [];
  /** The C++ variable of each local binding and heap scope. */
  readonly locals = new Map<Binding | HeapScope, string>();
  /** In a generator, the declarations of the variables that last from one step to the next. */
  state?: string[];
  /** For each `yield`, the label to jump to in order to go on after it. */
  readonly resumptions: string[] = [];
  /** Whether `return` may have a value here. */
  returnsValue = false;
  private lines: string[] = [];
  private visible = new Set<string>();
  private readonly labels = new Set<string>();

  constructor(readonly output: Output, readonly instance: Instance, private readonly piece: Piece) {
    this.place = instance.node.place;
  }

  /** Adds a line of code, or lines that {@linkcode Writer.capture} has taken. */
  add(...lines: string[]): void {
    this.lines.push(
      ...lines.map((line) => /^(\uE002|\/\/|\}$|$)/.test(line) ? line : this.output.pieces.mark(this.place) + line),
    );
  }

  /** Runs `write`, and takes the lines that it adds. */
  capture<T>(write: () => T): [string[], T] {
    const outer = this.lines;
    const lines = this.lines = [];
    const result = write();
    this.lines = outer;
    return [lines, result];
  }

  /** The lines that `write` adds, which will stand in braces. */
  block(write: () => void): string[] {
    const { visible, place } = this;
    if (!this.state) this.visible = new Set(visible);
    const [lines] = this.capture(write);
    Object.assign(this, { visible, place });
    return lines;
  }

  name(wish: string): string {
    const name = freeName(wish, (taken) => this.visible.has(taken));
    this.visible.add(name);
    this.piece.locals.add(name);
    return name;
  }

  label(wish: string): string {
    const name = freeName(wish, (taken) => this.labels.has(taken));
    this.labels.add(name);
    return name;
  }

  /** Declares a local variable, and returns its name. */
  declare(type: string, wish: string, value?: Code, isConstant = false): string {
    const name = this.name(wish);
    if (this.state) {
      this.state.push(`${type} ${name}{};`);
      this.add(`${name} = ${value?.text ?? "{}"};`);
    } else {
      const qualifier = isConstant && !type.endsWith("*") ? "const " : "";
      this.add(`${qualifier}${type} ${name}${value ? ` = ${value.text}` : "{}"};`);
    }
    return name;
  }

  refuse(message: string, place: Place = this.place): Code {
    // What the prelude cannot do is reported at the line of the program that asked for it.
    for (let { callers } = this.instance; place.module.label === PRELUDE_LABEL && callers.length;) {
      [{ place, caller: { callers } }] = callers;
    }
    this.output.refusals.push({ place, message });
    return primary("0");
  }

  /** The pointer to a heap scope around the current code. */
  pointerTo(wanted: HeapScope): string {
    for (const [held, name] of [...this.locals].reverse()) {
      let path = name;
      for (let scope = ("piece" in held) ? held : undefined; scope; scope = scope.outer, path += "->outer") {
        if (scope === wanted) return this.locals.get(wanted) ?? path;
      }
    }
    return this.refuse("a class is used outside the function that declares it; declare it at the top level")
      .text;
  }
}
