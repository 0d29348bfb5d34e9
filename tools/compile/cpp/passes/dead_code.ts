/**
 * Removes what cannot change the output: values, stores to what nothing reads, fields, parameters, results and calls.
 * Everything starts dead, and what acts on the world brings to life what it depends on. That is what lets the prelude
 * be ordinary classes, since a program pays only for the members that it needs as values.
 */
import { type Block, constant, type Fn, type Instruction, type Scope } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { shapeOf } from "../ir/types.ts";
import { callsIn, walk } from "../ir/walk.ts";
import { recordAround } from "./scopes.ts";

/** Something that becomes live: an instruction, a variable, a slot or a shape, or one of the aspects below. */
type Thing = object;

class Liveness {
  readonly live = new Set<Thing>();
  private readonly implied = new Map<Thing, Thing[]>();
  /** Pairs that together imply a third. */
  private readonly joint = new Map<Thing, [Thing, Thing][]>();
  private readonly aspects = new Map<string, Map<Thing, Thing>>();

  /** A thing's value, effects, result, closure or prototype, which may be dead while it lives. */
  of(aspect: "value" | "effect" | "result" | "scope" | "tag" | "pointer", thing: Thing): Thing {
    const all = this.aspects.get(aspect) ?? this.aspects.set(aspect, new Map()).get(aspect)!;
    return all.get(thing) ?? all.set(thing, {}).get(thing)!;
  }

  implies(cause: Thing, effect: Thing): void {
    this.implied.get(cause)?.push(effect) ?? this.implied.set(cause, [effect]);
  }

  bothImply(a: Thing, b: Thing, effect: Thing): void {
    for (const [one, other] of [[a, b], [b, a]]) this.joint.get(one)?.push([other, effect]) ?? this.joint.set(one, [[other, effect]]);
  }

  spread(): void {
    for (const thing of this.live) {
      for (const effect of this.implied.get(thing) ?? []) this.live.add(effect);
      for (const [other, effect] of this.joint.get(thing) ?? []) if (this.live.has(other)) this.live.add(effect);
    }
  }
}

/** What an instruction reads or writes on the heap. Typed arrays may share their bytes, so they are not told apart. */
function placeOf({ op, slot, variable, operands: [first] }: Instruction, life: Liveness): Thing | undefined {
  if (variable ?? slot) return variable ?? slot;
  const kind = first?.type.kinds;
  if (op === "setPrototype" || op === "hasPrototype") return life.of("tag", shapeOf(first.type, K.OBJECT));
  return kind === K.ARRAY || kind === K.TABLE ? shapeOf(first.type, kind) : undefined;
}

/** For each operand, what else must be live for it to be needed. */
function conditionsOf(one: Instruction, life: Liveness, fn: Fn): (Thing | undefined)[] {
  const { op, target, slots, operands, type } = one;
  if (op === "call") return [life.of("scope", target!), ...target!.parameters];
  if (op === "return") return [life.of("result", fn)];
  if (op === "newObject") return [life.of("pointer", shapeOf(type, K.OBJECT)), ...slots!];
  if (op === "setPrototype") return [undefined, life.of("pointer", shapeOf(operands[0].type, K.OBJECT))];
  return slots ?? [];
}

function addFunction(life: Liveness, fn: Fn, calls: Instruction[], catches: boolean): void {
  const entered = new Set<Scope>();
  const targets = new Map<object, Instruction>();
  for (const call of calls) life.implies(life.of("effect", fn), life.of("effect", call));
  const visit = ({ instructions }: Block, parent: Thing): void => {
    for (const one of instructions) {
      const { op, operands, blocks, variable, label, type } = one;
      const [value, effect, effects, place] = [life.of("value", one), life.of("effect", one), effectsOf(one), placeOf(one, life)];
      life.implies(value, one);
      life.implies(effect, one);
      life.implies(effect, life.of("effect", fn));
      life.implies(one, parent);
      const conditions = conditionsOf(one, life, fn);
      operands.forEach((operand, i) => {
        if (conditions[i]) life.bothImply(one, conditions[i], life.of("value", operand));
        else life.implies(one, life.of("value", operand));
      });

      if (op === "break" || op === "continue") life.implies(targets.get(label!)!, one);
      else if (op === "return") life.implies(fn, one);
      else if (op === "store") life.implies(variable!, variable!.isCaptured ? effect : one);
      else if (op === "enter") one.scope!.captured.forEach((captured) => life.implies(captured, one));
      else if (op === "call") {
        life.implies(one, one.target!);
        life.implies(value, life.of("result", one.target!));
      } else if (effects & Effect.Acts || op === "checked" || op === "expect" || op === "expectItem" || (catches && effects & Effect.Throws)) life.live.add(effect);
      else if (effects & Effect.Writes) place ? life.implies(place, effect) : life.live.add(effect);
      if (!type.kinds && !blocks.length && !label && op !== "return") life.live.add(effect);

      if (place && op !== "store" && op !== "declareField") life.implies(value, place);
      if (op === "changeArray" && one.key === "move" && operands[2].type.kinds === K.ARRAY) life.implies(one, shapeOf(operands[2].type, K.ARRAY));
      if (op === "sort" && place) life.implies(one, place);
      if (op === "getPrototype") ["tag", "pointer"].forEach((aspect) => life.implies(one, life.of(aspect as "tag", shapeOf(operands[0].type, K.OBJECT))));
      if (op === "enter") entered.add(one.scope!);
      const outer = variable?.isCaptured ? !variable.scope!.isGlobal && !entered.has(variable.scope!) : op === "closure" && recordAround(fn.closure?.scope);
      if (outer || op === "suspend") life.implies(one, life.of("scope", fn));

      if (label && blocks.length) targets.set(label, one);
      for (const block of blocks) {
        if (block.result) life.implies(op === "if" ? value : one, life.of("value", block.result));
        visit(block, one);
      }
    }
  };
  visit(fn.body, fn);
  if (fn.isCoroutine) life.implies(fn, life.of("scope", fn));
}

function sweep(life: Liveness, fn: Fn, block: Block): void {
  block.instructions = block.instructions.filter((one) => life.live.has(one));
  for (const one of block.instructions) {
    const isNeeded = conditionsOf(one, life, fn).map((thing) => !thing || life.live.has(thing));
    const keepsPlace = (i: number): boolean => one.op === "call" || one.op === "newObject" ? i === 0 : one.op !== "newArray";
    one.slots &&= one.slots.filter((slot) => life.live.has(slot));
    one.operands = one.operands.flatMap((operand, i) => isNeeded[i] ?? true ? [operand] : keepsPlace(i) ? [constant(undefined, one.place)] : []);
    for (const inner of one.blocks) {
      if (one.op === "if" && !life.live.has(life.of("value", one))) inner.result = undefined;
      sweep(life, fn, inner);
    }
  }
}

/** Removes dead code. If the program `catches` errors, whatever may throw is kept. */
export function removeDeadCode(functions: Fn[], catches: boolean): void {
  const [life, calls] = [new Liveness(), callsIn(functions)];
  for (const fn of functions) addFunction(life, fn, calls.get(fn)!, catches);
  life.spread();
  for (const fn of functions) sweep(life, fn, fn.body);
  for (const fn of functions) {
    fn.parameters = fn.parameters.filter((parameter) => life.live.has(parameter));
    fn.hasResult = life.live.has(life.of("result", fn));
  }
}
