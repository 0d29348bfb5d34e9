/** ToPropertyKey. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { BOOLEAN, constantOf, isConstant, isNumeric, isOnly, STRING, Trait } from "../ir/types.ts";
import { toNumber, toPrimitive, toText } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { used } from "./guesses.ts";

/** A known name or symbol; a number, undefined or null, which are kept as they are; or any string or symbol. */
export type Key =
  | { name: string; index?: undefined; text?: undefined }
  | { index: Instruction; name?: undefined; text?: undefined }
  | { text: Instruction; name?: undefined; index?: undefined };

const INDICES = K.NUMBER | K.NULLISH;
const NULLISH_NAMES: Record<string, null | undefined> = { __proto__: null, null: null, undefined };

/** Whether a key is that of a private member or an internal slot. */
export function isHidden(name: string): boolean {
  return name[0] === K.HIDDEN_MARK;
}

/** Whether a key is that of a private member. */
export function isPrivate({ name }: Key): boolean {
  return name !== undefined && isHidden(name) && name[1] === "#";
}

/** Builds `handle` for each form that a key may have. If it is one of a few strings, `splits` asks for each by name. */
export function byKey(
  f: Frame,
  given: Instruction,
  splits: boolean,
  handle: (key: Key) => Instruction | void,
): Instruction {
  const named = (name: string): Instruction | void =>
    handle(
      isNumeric(name)
        ? { index: f.constant(Number(name)) }
        : name in NULLISH_NAMES
        ? { index: f.constant(NULLISH_NAMES[name]) }
        : { name },
    );
  const key = toPrimitive(f, used(f, given), "string");
  const groups = key.type.kinds & K.STRING ? [K.SYMBOL, K.NUMBER, K.ANY] : [INDICES, K.SYMBOL, K.ANY];
  return f.dispatch(key, (part, kinds) => {
    if (isOnly(part.type, INDICES)) return handle({ index: part });
    const text = kinds === K.SYMBOL ? part : toText(f, part);
    const { open, constants, traits } = text.type;
    if (isConstant(text.type)) return named(constantOf(text.type) as string);
    if (kinds !== K.SYMBOL && !(traits & Trait.Text)) return handle({ index: toNumber(f, text) });
    if (open || !splits) return handle({ text: kinds === K.SYMBOL ? f.add("reinterpret", [text], STRING) : text });
    const from = (i: number): Instruction | void => {
      const take = (): Instruction => f.inCase(constants[i] as string, () => named(constants[i] as string));
      return i === constants.length - 1
        ? take()
        : f.branch(isText(f, text, constants[i] as string), take, () => from(i + 1));
    };
    return f.withCases(() => from(0)!);
  }, groups);
}

/** Whether a key's text is `name`. */
export function isText(f: Frame, text: Instruction, name: string): Instruction {
  return f.add("equal", [text, f.constant(name, text.type.kinds === K.STRING ? STRING : undefined)], BOOLEAN);
}

/** A key as the program would write it. */
export function keyValue(f: Frame, key: Key): Instruction {
  return key.name === undefined ? key.index ?? key.text : f.constant(key.name);
}

/** A key as a dictionary keeps it. */
export function keyText(f: Frame, key: Key): Instruction {
  return key.index ? toText(f, key.index) : key.text ?? f.constant(key.name, STRING);
}
