/** Standard input and output, the clock and the process, as Node, Deno, Bun and `podium/host/process.ts` offer them. */
import { modulePath } from "../../syntax/context.ts";
import { callPrelude, isWritten } from "../calls.ts";
import { byKind, toInt32, toText } from "../conversions.ts";
import { spanning } from "../ranges.ts";
import { constant, native, reading, sequence, type Term, writing } from "../terms.ts";
import {
  bigint,
  BOOLEAN,
  isTyped,
  knownValue,
  learn,
  LENGTH,
  NEVER,
  only,
  REAL,
  STRING,
  type Type,
  UNDEFINED,
  WHOLE,
} from "../types.ts";
import { decoderAt } from "./arrays.ts";
import { type Call, type Library, named } from "./call.ts";

const BUFFER: Type = [{ kind: "Buffer" }];
const BYTES: Type = [{ kind: "Uint8Array" }];

/** Checks that the first argument names standard input. */
function fromStdin(call: Call): Term {
  return byKind(call.frame, call.value(0), (path, { kind }) => {
    const known = knownValue(path.type);
    if (known === 0 || kind === "function" || /(dev\/stdin|^\/dev\/fd\/0)$/.test(`${known}`)) {
      return sequence(path, constant(undefined));
    }
    if (kind === "string" && known === undefined) return writing("js::check_stdin($0)", UNDEFINED, path);
    return call.frame.refuse('a file is read; read standard input, as in `readFileSync(0, "utf8")`');
  });
}

/** Standard input as something with a `text` method. */
function asBunStdin(call: Call): Term {
  return sequence(fromStdin(call), call.frame.builtin("Bun.stdin"));
}

function readAll(type: Type): Term {
  return writing(type === STRING ? "js::read_all()" : "js::read_bytes(true)", type);
}

function write(call: Call, stream: string, i: number): Term {
  const value = call.frame.present(call.value(i));
  const isBytes = value.type.length === 1 && isTyped(value.type[0].kind);
  return writing(`js::send(${stream}, $0)`, LENGTH, isBytes ? value : toText(call.frame, value));
}

function bytes(call: Call, i: number): Term {
  const value = call.frame.present(call.value(i));
  return only(value.type, "Uint8Array") || only(value.type, "Buffer")
    ? value
    : call.frame.refuse("this needs a Uint8Array; pass one");
}

/** `on` of standard input or of a readline interface. `events` gives the prelude's function for each. */
function listen(owner: string, events: Record<string, string>): Library[string] {
  return (call) => {
    const { frame } = call;
    const event = `${knownValue(call.value(0).type)}`;
    learn(frame.analysis, "hasEvents", true);
    if (event === "error" || event === "SIGINT") return sequence(call.value(1), frame.builtin(owner));
    const name = events[event] ??
      frame.refuse(`the event "${event}" is not supported; use ${Object.keys(events).join(" or ")}`);
    return sequence(
      callPrelude(frame, name === "onData" && frame.analysis.setsEncoding ? "onText" : name, call.rest(1)),
      frame.builtin(owner),
    );
  };
}

function uses(feature: "hasEvents" | "hasCallbacks"): Library[string] {
  return ({ frame }) => {
    learn(frame.analysis, feature, true);
    return constant(undefined);
  };
}

export const SYSTEM_FUNCTIONS: Library = {
  require: (call) => {
    const name = knownValue(call.value(0).type);
    return typeof name === "string"
      ? call.frame.builtin(modulePath(name))
      : call.frame.refuse("`require` needs a literal name");
  },
  "fs.readFileSync": (call) => {
    const check = fromStdin(call);
    return sequence(check, call.has(1) ? decoderAt(call, 1)(readAll(STRING)) : readAll(BUFFER));
  },
  "fs.existsSync": (call) => reading("js::exists($0)", BOOLEAN, call.text(0)),
  ...named("Bun.stdin.arrayBuffer Bun.stdin.bytes", () => () => readAll(BYTES)),
  readline: ({ frame }) => callPrelude(frame, "nextLine", []),
  "events.once": (call) => {
    if (knownValue(call.value(1).type) !== "close") {
      call.frame.refuse('`once` waits for an event other than "close"; use `on`');
    }
    return callPrelude(call.frame, "runEvents", []);
  },
  ...named("Deno.readTextFileSync Deno.readTextFile", () => (call) => sequence(fromStdin(call), readAll(STRING))),
  ...named(
    "Deno.readFileSync Deno.readFile Deno.readAllSync Deno.readAll",
    () => (call) => sequence(fromStdin(call), readAll(BYTES)),
  ),
  "Bun.file": asBunStdin,
  "new Response": asBunStdin,
  "Bun.stdin.text": () => native("js::without_mark($0)", STRING, readAll(STRING)),
  "fs.readSync": (call) => {
    const [check, buffer, [from, size]] = [fromStdin(call), bytes(call, 1), call.integers(2, 2)];
    const part = size ? native("$0.subarray($1).subarray(0, $2)", BYTES, buffer, from, size) : buffer;
    return sequence(check, writing("js::readInput($0)", LENGTH, part));
  },
  ...named("Deno.stdin.readSync Deno.stdin.read", () => (call) => callPrelude(call.frame, "readOrNull", call.rest())),
  ...named("host.readInput native.readInput", () => (call) => writing("js::readInput($0)", LENGTH, bytes(call, 0))),

  "readline.createInterface": (call) => {
    const options = call.take(0);
    const echoes = isWritten(options) && options.kind === "object" &&
      options.properties.some(({ key }) => key === "output");
    if (echoes) learn(call.frame.analysis, "writesPrompts", true);
    return call.frame.builtin("readline.Interface");
  },
  "readline.Interface.on": listen("readline.Interface", { line: "onLine", close: "onClose" }),
  "readline.Interface.once": listen("readline.Interface", { line: "onNextLine", close: "onClose" }),
  "readline.Interface.close": ({ frame }) => callPrelude(frame, "close", []),
  "readline.Interface.@iterator": ({ frame }) => callPrelude(frame, "lines", []),
  "readline.Interface.question": (call) => {
    const { frame } = call;
    learn(frame.analysis, "hasEvents", true);
    const prompt = frame.analysis.writesPrompts ? write(call, "js::out", 0) : call.value(0);
    return sequence(prompt, callPrelude(frame, call.has(1) ? "onAnswer" : "answer", call.rest(1)));
  },
  "process.stdin.on": listen("process.stdin", { data: "onData", end: "onEnd", close: "onEnd", readable: "onReadable" }),
  "process.stdin.once": listen("process.stdin", { end: "onEnd" }),
  "process.stdin.read": ({ frame }) =>
    callPrelude(frame, frame.analysis.setsEncoding ? "restOfText" : "restOfBytes", []),
  ...named(
    "process.stdin.resume process.stdin.setEncoding process.openStdin",
    () => ({ frame }) => frame.builtin("process.stdin"),
  ),
  ...named("process.stdin.pause process.stdin.destroy", () => ({ frame }) => callPrelude(frame, "pause", [])),
  "native.readLine": () => writing("js::read_line()", STRING),
  "native.readText": (call) => writing("js::decodeText(js::read_bytes($0))", STRING, call.value(0)),
  "native.readBytes": (call) => writing("js::read_bytes($0)", BUFFER, call.value(0)),
  "native.hasUnread": () => reading("(js::input.at < js::input.size)", BOOLEAN),
  "native.useEvents": uses("hasEvents"),
  "native.useCallbacks": uses("hasCallbacks"),
  "native.stop": (call) => writing('js::stop_with("", $0)', NEVER, call.text(0)),

  "process.stdout.write": (call) => sequence(write(call, "js::out", 0), constant(true)),
  "process.stderr.write": (call) => sequence(write(call, "js::err", 0), constant(true)),
  ...named("Deno.stdout.writeSync Deno.stdout.write", () => (call) => write(call, "js::out", 0)),
  "Deno.stderr.writeSync": (call) => write(call, "js::err", 0),
  ...named("fs.writeSync fs.writeFileSync", () => (call) => {
    const stream = { 1: "js::out", "/dev/stdout": "js::out", 2: "js::err" }[`${knownValue(call.value(0).type)}`];
    if (!stream) call.frame.refuse("a file is written; write to standard output with `console.log`");
    if (call.given.length < 3) return write(call, stream!, 1);
    const part = native(
      `$0.subarray($1)${call.has(3) ? ".subarray(0, $2)" : ""}`,
      BYTES,
      bytes(call, 1),
      ...call.integers(2, 2),
    );
    return writing(`js::send(${stream}, $0)`, LENGTH, part);
  }),
  "host.writeOutput": (call) => writing("js::writeOutput($0)", UNDEFINED, call.text(0)),
  "host.writeBytes": (call) =>
    writing("js::send(js::out, $0.subarray(0, $1))", UNDEFINED, bytes(call, 0), ...call.integers(1, 1)),
  "host.log": (call) => writing("js::print(js::err, $0)", UNDEFINED, call.text(0)),

  "new TextDecoder": ({ frame }) => frame.builtin("TextDecoder.prototype"),
  "new TextEncoder": ({ frame }) => frame.builtin("TextEncoder.prototype"),
  "TextDecoder.prototype.decode": (call) => reading("js::without_mark(js::decodeText($0))", STRING, bytes(call, 0)),
  "TextEncoder.prototype.encode": (call) => native("js::utf8($0)", BYTES, call.text(0)),
  "host.decodeText": (call) => reading("js::decodeText($0*)", STRING, bytes(call, 0), ...call.integers(1, 2)),
  ...named(
    "Buffer.alloc Buffer.allocUnsafe",
    () => (call) => native("$T::of_length($0)", BUFFER, ...call.integers(0, 1)),
  ),
  "Buffer.concat": (call) => callPrelude(call.frame, "joinBuffers", [call.value(0)]),
  "Buffer.from": (call) => {
    const value = call.value(0);
    return only(value.type, "string") && !call.has(1)
      ? native("js::utf8($0)", BUFFER, value)
      : call.frame.refuse("`Buffer.from` needs a string; use a Uint8Array");
  },

  ...named(
    "process.exit Deno.exit",
    () => (call) => writing("js::exit($0)", NEVER, call.has(0) ? toInt32(call.frame, call.value(0)) : constant(0)),
  ),
  "host.fail": (call) => writing("js::fail($0)", NEVER, call.text(0)),
  "host.setting": (call) => native("js::setting($0)", STRING, call.text(0)),
  ...named("host.clock process.uptime", () => () => writing("js::uptime()", REAL)),
  "performance.now": () => writing("(1000 * js::uptime())", REAL),
  "process.hrtime.bigint": () => writing("i64(1e9 * js::uptime())", bigint(spanning(0n, 1n << 62n))),
  "process.hrtime": (call) => callPrelude(call.frame, "hrtime", call.rest()),
  "native.now": () => writing("js::date_now()", WHOLE),
};
