/** `console`. */
import { Use } from "../../syntax/tree.ts";
import { type Argument, callPrelude, valueOf } from "../calls.ts";
import { hasMethod } from "../classes.ts";
import { itemsOf, mapped } from "../collections.ts";
import { byKind, toBoolean, toPrintable, toText } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { readField } from "../objects.ts";
import { shownUse } from "../operators.ts";
import { describe } from "../properties.ts";
import type { Shape } from "../shapes.ts";
import { conditional, constant, native, sequence, type Term, writing } from "../terms.ts";
import { atomOf, Grade, isPrimitive, isTyped, knownValue, only, STRING, UNDEFINED } from "../types.ts";
import { type Call, type Library, named } from "./call.ts";

/** What is printed for a value. Only stdout must match to the letter. */
function shown(frame: Frame, term: Term, isExact: boolean, isInner = false): Term {
  if (term.type.every((atom) => isPrimitive(atom) && atom.kind !== "bigint")) return term;
  frame.holdBeforeConversion();
  return byKind(frame, term, (value, atom) => {
    if (atom.kind === "bigint") return native("js::concat($0, $1)", STRING, toPrintable(frame, value), constant("n"));
    if (isPrimitive(atom)) return toText(frame, value);
    if (atom.kind === "array") return callPrelude(frame, "inspect", [value, constant(isExact)]);
    if (!isExact) {
      const shape = atom.kind === "object" ? atom.shape.root : undefined;
      if (shape && !shape.is("isDynamic") && !hasMethod(shape, "toString") && !isInner) {
        return shownFields(frame, value, shape);
      }
      return atom.kind === "object" || isTyped(atom.kind)
        ? toText(frame, value)
        : sequence(value, constant(`[${atom.kind}]`));
    }
    const message = `\`console.log\` is given ${describe(atom)}; print its parts, or use \`console.error\``;
    return atom.kind === "object" && atom.shape.root.fields.has("message")
      ? frame.fail(message)
      : frame.refuse(message);
  });
}

/** An object as `console.error` shows it, one level deep. */
function shownFields(frame: Frame, object: Term, shape: Shape): Term {
  const held = frame.hold(object);
  const parts = [...shape.fields.keys()].flatMap((name, i) => [
    constant(`${i ? "," : ""} ${name}: `),
    frame.attempt(() =>
      toText(frame, shown(frame, frame.operand(readField(frame, held, shape, name, Use.Tested)), false, true))
    ),
  ]);
  return native("js::concat($0*)", STRING, constant("{"), ...parts, constant(" }"));
}

/** Fills in the `%d` and `%s` of a literal format, taking from `values`. */
function formatted(frame: Frame, format: string, values: Term[]): Term {
  const parts = format.split(/(%[a-zO%])/).filter((part) => part).map((part) => {
    if (part === "%%") return constant("%");
    if (!/^%[sdifoOcj]$/.test(part) || !values.length) return constant(part);
    const value = values.shift()!;
    const number = only(value.type.filter(({ kind }) => kind !== "undefined"), "number");
    if (part === "%s" && value.type.every((atom) => isPrimitive(atom) && atom.kind !== "bigint")) return value;
    if (number && (part === "%d" || part === "%f" || (part === "%i" && number.grade === Grade.Whole))) {
      return part === "%f" || number.grade === Grade.Whole
        ? frame.present(value)
        : native("js::whole_for_format($0)", [number], frame.present(value));
    }
    return frame.refuse(`the format ${part} is not supported for this value; use a template string`);
  });
  return native("js::concat($0*)", STRING, ...parts);
}

function print(call: Call, isExact: boolean): Term {
  const { frame } = call;
  const spread = (item: Argument & { kind: "spread" }): Term => {
    const texts = mapped(
      frame,
      itemsOf(frame, item.value as Term),
      ([value]) => toText(frame, shown(frame, value, isExact)),
      `spread ${call.given.indexOf(item)}`,
    );
    return writing("Array<String>::from($0)", STRING, texts.source);
  };
  const items = call.rest();
  const stream = isExact ? "js::out" : "js::err";
  if (items.some(({ kind }) => kind === "spread")) {
    const lists = items.map((item) =>
      item.kind === "spread"
        ? spread(item)
        : native("Array<String>{$0}", STRING, toText(frame, shown(frame, valueOf(frame, item), isExact)))
    );
    return writing(
      `js::print_all(${stream}, $0)`,
      UNDEFINED,
      lists.reduce((all, list) => writing("$0.push_all($1)", STRING, all, list)),
    );
  }
  const values = items.map((item) => valueOf(frame, item, shownUse(item)));
  if (values.length > 1 && atomOf(values[0].type, "string")) {
    const format = knownValue(values[0].type);
    if (typeof format !== "string") {
      values[0] = isExact
        ? native("js::no_format($0)", STRING, toText(frame, shown(frame, values[0], true)))
        : values[0];
    } else if (format.includes("%")) values.unshift(sequence(values.shift()!, formatted(frame, format, values)));
  }
  const form = isExact ? "js::log($0*)" : values.length ? "js::print(js::err, $0*)" : "js::print(js::err)";
  return writing(form, UNDEFINED, ...values.map((value) => shown(frame, value, isExact)));
}

export const CONSOLE_FUNCTIONS: Library = {
  ...named("console.log console.info console.debug", () => (call) => print(call, true)),
  ...named("console.error console.warn console.trace", () => (call) => print(call, false)),
  // As in V8's shell.
  ...named("print write", (name) => (call) => {
    const texts = call.given.flatMap((_, i) => [constant(" "), call.text(i, Use.Spare)]).slice(1);
    return writing("js::send(js::out, js::concat($0*))", UNDEFINED, ...texts, constant(name === "print" ? "\n" : ""));
  }),
  "console.assert": (call) =>
    conditional(
      toBoolean(call.value(0, Use.Condition)),
      constant(undefined),
      writing("js::print(js::err, $0)", UNDEFINED, constant("Assertion failed")),
    ),
  ...named("assert assert.ok", () => (call) => callPrelude(call.frame, "assert", call.rest())),
};
