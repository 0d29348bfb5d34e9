/**
 * `wasm2c` writes one statement per instruction, through variables that stand for the slots of WebAssembly's stack.
 * Folding these back into expressions makes the file a third of the size, and much closer to the source.
 *
 * @module
 */

const SLOT = /\b[ijrd]\d+\b/g;
const SLOT_TYPES: Record<string, string> = { i: "u32", j: "u64", r: "f32", d: "f64" };
const ASSIGNMENT = /^([ijrd]\d+) ([-+*/&|^]|<<|>>)?= (.*);$/;
const COMPARISON = /^!|^[\w()]+ ([<>]=?|[=!]=) [\w()]+$/;
/** The part of a statement that uses up slots. A branch may also carry a value that stays on the stack. */
const USING_PART = /^((?:if|switch) \(\w+\)|(?!case |default:).*|)(.*)$/;

const SUM = /^(i\d+) \+ (i\d+)$/;
const BEFORE_INDEX = /\b[gs]et_\w+\(\w+, $/;

/** An expression that has not been written to its slot, and its forms as an operand and as an array's index. */
interface Value {
  bare: string;
  operand: string;
  index: string;
}

/** Whether `text` is a name, a number or one call. */
function isPrimary(text: string): boolean {
  let flat = text;
  for (let shorter; (shorter = flat.replace(/\([^()]*\)/g, "")) !== flat;) flat = shorter;
  return /^\w[\w.<>,]*$/.test(flat);
}

/**
 * Folds the statements of one function, and declares the slots that remain. The value in a slot must be used at most
 * once, which holds for code without `local.tee`. `hasEffect` says whether an expression does more than read.
 */
export function fold(statements: string[], hasEffect: (expression: string) => boolean): string[] {
  const folded: string[] = [];
  /** Oldest first. These values only read, so they may wait until something writes. */
  const waiting = new Map<string, Value>();

  function take(text: string): string {
    const taken = text.replace(SLOT, (slot, at: number) => {
      const standsAlone = /(^|\(|, | = |return )$/.test(text.slice(0, at)) &&
        /^([,;)]|$)/.test(text.slice(at + slot.length));
      return waiting.get(slot)?.[BEFORE_INDEX.test(text.slice(0, at)) ? "index" : standsAlone ? "bare" : "operand"] ??
        slot;
    });
    for (const slot of text.match(SLOT) ?? []) waiting.delete(slot);
    return taken;
  }

  /** Writes out the waiting values: all of them, or those that read one local variable. */
  function flush(local?: string): void {
    for (const [slot, { bare }] of waiting) {
      if (local && !bare.split(/\W+/).includes(local)) continue;
      if (slot !== bare) folded.push(`${slot} = ${bare};`);
      waiting.delete(slot);
    }
  }

  function assign(slot: string, expression: string): void {
    const terms = SUM.exec(expression)?.slice(1).map((term) => waiting.get(term)?.bare ?? term);
    const taken = take(expression).replace(/\((\d+)u(?:ll)? & (31|63)\)/g, (_, count, mask) => `${count & mask}`);
    // C++ would otherwise work out a float in double precision, and treat a comparison's result as signed.
    const bare = slot[0] === "r" ? `f32(${taken})` : taken;
    const operand = COMPARISON.test(expression) ? `u32(${bare})` : isPrimary(bare) ? bare : `(${bare})`;
    waiting.delete(slot);
    if ([...waiting.values()].some((other) => other.bare.match(SLOT)?.includes(slot))) flush();
    waiting.set(slot, { bare, operand, index: terms ? `sum(${terms.join(", ")})` : bare });
    if (hasEffect(expression)) flush();
  }

  for (const statement of statements) {
    const [, slot, operator, right] = ASSIGNMENT.exec(statement) ?? [];
    if (slot) {
      assign(slot, operator ? `${slot} ${operator} ${right}` : right);
      continue;
    }
    const [, using, rest] = USING_PART.exec(statement)!;
    const taken = take(using);
    flush(/^([lp]\d+) = /.exec(statement)?.[1]);
    // A call's result that goes straight on need not pass through its slot.
    const [, before, last, after] = /^(\w+ = |return |if \()([ijrd]\d+)(;|\))$/.exec(taken) ?? [];
    const direct = last && folded.at(-1)?.startsWith(`${last} = `);
    folded.push((direct ? before + folded.pop()!.slice(last.length + 3, -1) + after : taken) + rest);
  }
  flush();
  const slots = Map.groupBy(new Set(folded.join().match(SLOT)), (slot) => SLOT_TYPES[slot[0]]);
  return [...[...slots].map(([type, names]) => `${type} ${names.join(", ")};`), ...folded];
}
