/** The built-ins that some judge's runtime lacks. */
import compatibility from "core-js-compat/data.json" with { type: "json" };

/** Before the oldest runtime that a bundle is made for. */
const ALWAYS = 0;

/**
 * core-js dates a built-in from the first version in which it knows of no bug. These came earlier, with bugs in corners
 * that a solution does not reach.
 */
const CAME_EARLIER: [RegExp, number][] = [
  [
    /^es\.(array\.(push|splice)|object\.(freeze|is-frozen|from-entries)|json\.(parse|stringify)|regexp\.flags)$/,
    ALWAYS,
  ],
  [/^es\.array\.to-(sorted|spliced)$/, 20],
  [/^es\.array-buffer\.transfer/, 21],
  [/^es\.(set\..*v2|array\.from-async|iterator\.(drop|take|map|filter|flat-map|reduce|for-each|some|every|find))$/, 22],
  [/^es\.promise\.try$/, 23],
  [/^es\.uint8-array\./, 25],
];

/** What Node has taken from the web. core-js covers the language, and little of this. */
const WEB_APIS: Record<number, string> = {
  16: "performance atob btoa",
  17: "DOMException structuredClone",
  18: `fetch Request Response Headers FormData Blob BroadcastChannel ReadableStream WritableStream TransformStream
       TextDecoderStream TextEncoderStream CompressionStream DecompressionStream Intl.Segmenter Intl.supportedValuesOf`,
  19: "crypto CustomEvent",
  20: "File",
  21: "navigator",
  22: "WebSocket",
  24: "Float16Array",
  26: "Temporal",
};

/** The property of `owner` that core-js calls `dashed`, as `findLast` for `find-last`. */
function propertyFor(dashed: string, owner: object = {}): string | undefined {
  return Object.getOwnPropertyNames(owner).find((name) => name.toLowerCase() === dashed.replaceAll("-", ""));
}

/** What a module such as `es.array.find-last` supplies. One that Deno lacks too is in no program that runs here. */
function builtInOf(module: string): string | undefined {
  const [, ownerName, member] = module.split(".");
  const global = propertyFor(ownerName, globalThis);
  if (!global || member === undefined || member === "constructor") return global;
  const owner = Reflect.get(globalThis, global);
  const [own, method] = [owner, owner.prototype].map((holder) => propertyFor(member, holder));
  if (own) return `${global}.${own}`;
  return method && `${global === "Iterator" && method in [] ? "iterator" : ""}.${method}`;
}

function* languageBuiltIns(): Generator<[string, number]> {
  for (
    const [module, { node = "Infinity" }] of Object.entries(compatibility as Record<string, Record<string, string>>)
  ) {
    const since = CAME_EARLIER.find(([pattern]) => pattern.test(module))?.[1] ?? Math.floor(parseFloat(node));
    const name = module.startsWith("es.") && since > 15 && builtInOf(module);
    if (name) yield [name, since];
  }
}

/**
 * The first major version of Node that has a global such as `atob`, a member of one such as `Object.hasOwn`, or a method
 * such as `.at`. A name that begins with `iterator.` is a method that arrays have had for longer than iterators.
 */
export const NODE_SINCE: ReadonlyMap<string, number> = new Map([
  ...languageBuiltIns(),
  ...Object.entries(WEB_APIS).flatMap(([since, names]) =>
    names.split(/\s+/).map((name): [string, number] => [name, Number(since)])
  ),
  // Only CommonJS has these, and a bundle may be run as a module.
  ["__filename", Infinity],
  ["__dirname", Infinity],
]);

/** Globals of Deno's that no version of Node has. */
export const DENO_GLOBALS: readonly string[] = ["Deno", "prompt", "confirm", "alert", "self", "addEventListener"];
