/** The names that a program uses without defining them. */
import { Use } from "../../syntax/tree.ts";
import type { Argument } from "../calls.ts";
import { listOf, newList } from "../collections.ts";
import { toInt32 } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { constant, native, sequence, type Term, writing } from "../terms.ts";
import { isTyped, join, STRING, UNDEFINED } from "../types.ts";
import { BUFFER_FUNCTIONS } from "./buffers.ts";
import { Call, entryOf, type Library } from "./call.ts";
import { CONSOLE_FUNCTIONS } from "./console.ts";
import { COPY_FUNCTIONS } from "./copies.ts";
import { ITERATOR_FUNCTIONS } from "./iterators.ts";
import { COLLECTION_FUNCTIONS } from "./maps.ts";
import { ARRAY_FUNCTIONS } from "./new_arrays.ts";
import { NUMBER_FUNCTIONS } from "./numbers.ts";
import { OBJECT_FUNCTIONS } from "./objects.ts";
import { REGEXP_FUNCTIONS } from "./regexps.ts";
import { STRING_FUNCTIONS } from "./strings.ts";
import { SYSTEM_FUNCTIONS } from "./system.ts";

let library: Library | undefined;

/** Every function by its path, which for a constructor starts with `new`. Made late, as these modules form a cycle. */
function functions(): Library {
  return library ??= {
    ...ARRAY_FUNCTIONS,
    ...BUFFER_FUNCTIONS,
    ...COLLECTION_FUNCTIONS,
    ...CONSOLE_FUNCTIONS,
    ...COPY_FUNCTIONS,
    ...ITERATOR_FUNCTIONS,
    ...NUMBER_FUNCTIONS,
    ...OBJECT_FUNCTIONS,
    ...REGEXP_FUNCTIONS,
    ...STRING_FUNCTIONS,
    ...SYSTEM_FUNCTIONS,
  };
}

/** On any system, a program is told that it runs where /dev/stdin can be read. */
const CONSTANTS: Record<string, string | number | boolean> = {
  "process.platform": "linux",
  "os.EOL": "\n",
  "process.stdin.fd": 0,
  "process.stdout.fd": 1,
  "process.stderr.fd": 2,
};

/** What to write instead of what is not supported. */
const ADVICE: [RegExp, string][] = [
  [/^package /, "is a package, which cannot become C++; use podium/algorithms/, or copy the code that you need"],
  [/^(eval|Function)$/, "runs text as code; write the code out"],
  [/^(Proxy|Reflect|Symbol|Object\.(define|setProto|getProto|seal|prevent))/, "changes how objects work; use a class"],
  [/^Weak(Map|Set)$/, "is not supported; use a Map or a Set"],
  [/^(SharedArrayBuffer|DataView)$/, "is not supported; use typed arrays over an ArrayBuffer"],
  [/^console\.(time|table|count|group)/, "is not supported, and prints to the answer; use `console.error`"],
  [
    /^(setTimeout|setImmediate|setInterval|queueMicrotask|process\.nextTick)$/,
    "is not supported; call the function directly",
  ],
  [/^(Number|String|Boolean)$/, "with `new` makes an object; leave out `new`"],
  [/^(fs|Deno|Bun|process)\./, "is not supported; read with `readFileSync(0)` and write with `console.log`"],
  [/^/, "is not supported; write it with the basic operations, or use --engine js"],
];

function normal(path: string): string {
  return path.replace(/^(globalThis|global|buffer|perf_hooks|util)\./, "").replace(".default", "").replace(
    /^fs\.promises/,
    "fs",
  );
}

/** The value of a path such as `Math.PI`. One that is not supported is refused only when it is tested or called. */
export function builtinValue(frame: Frame, written: string, use: Use): Term {
  const path = normal(written);
  const [root, name] = path.split(".");
  const number = (root === "Math" || root === "Number") && Reflect.get(globalThis[root], name ?? "");
  if (typeof number === "number" && name !== "length") return constant(number);
  if (entryOf(CONSTANTS, path) !== undefined) return constant(CONSTANTS[path]);
  if (/^process\.env\.\w+$/.test(path)) {
    return native("js::environment($0)", join(STRING, UNDEFINED), constant(path.slice(12)));
  }
  if (/^(process\.argv|Deno\.args)$/.test(path)) {
    return listOf(frame, newList(frame), root === "process" ? [constant("node"), constant("main")] : []);
  }
  if (/^process\.\w+\.isTTY$/.test(path)) return constant(undefined);
  if (path === "module.parent") return constant(null);
  if (path === "require.main") return frame.builtin("module");
  if (name === "BYTES_PER_ELEMENT" && isTyped(root)) return constant(Number(/\d+/.exec(root)) / 8);
  const isKnown = Object.keys(functions()).some((key) => `${key.replace("new ", "")}.`.startsWith(`${path}.`));
  if (use < Use.Compared || isKnown || /^(module|exports|globalThis|process\.env)$/.test(path)) {
    return frame.builtin(path);
  }
  return isDefined(root) ? refuse(frame, path) : constant(undefined);
}

function isDefined(name: string): boolean {
  return name in globalThis || /^(package |(fs|readline|assert|events|os|Bun|module|exports|require|host)$)/.test(name);
}

function refuse(frame: Frame, path: string): never {
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(path))!;
  return frame.refuse(`\`${path.replace(/^package ([^.]*).*/, "$1")}\` ${advice}`);
}

/** Calls a path such as `Math.max`, or with `new` before it constructs one. */
export function callBuiltin(frame: Frame, written: string, given: Argument[], use: Use): Term {
  const name = normal(written.replace(/^new /, ""));
  const entry = entryOf(functions(), written.startsWith("new ") ? `new ${name}` : name);
  if (entry) return new Call(frame, constant(undefined), given, use).run(entry);
  const [root] = name.split(".");
  return isDefined(root) || !written.includes(name) ? refuse(frame, name) : frame.fail(`${root} is not defined`);
}

/** Assigns to a path such as `module.exports`. */
export function writeBuiltin(frame: Frame, path: string, value: Term): Term {
  if (path === "process.exitCode") return writing("(js::exit_code = $0)", UNDEFINED, toInt32(frame, value));
  if (/^(module|exports)\./.test(path)) return sequence(value, constant(undefined));
  return frame.refuse(`\`${path}\` is assigned to; use a variable or a function of your own`);
}
