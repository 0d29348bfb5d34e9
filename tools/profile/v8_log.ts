/**
 * Reads the log that V8 writes under `--prof`. Unlike the inspector's profile, it has the line of every call on the
 * stack, so that the time of a built-in or a library can go to the line that called it.
 */

/** V8's state while it collects garbage. */
const COLLECTING = "1";

/** A place in a script as V8 ran it, with the line and the column counted from 0. */
export interface Position {
  url: string;
  line: number;
  column: number;
}

/** One sample. Its stack has the innermost frame first. */
export interface Tick {
  stack: Position[];
  isCollecting: boolean;
}

/** An offset in a script, in the function itself or in the one that is inlined under this number. */
interface Source {
  offset: number;
  inlined?: number;
}

/** An inlined function's script, and where it is called. */
interface Inlining {
  url: string;
  call: Source;
}

/** A function's bytecode, or one of its compilations. */
interface Code {
  start: number;
  size: number;
  url: string;
  isBytecode: boolean;
  /** Each holds from an offset in the code up to the next. */
  sources: (Source & { from: number })[];
  inlinings: Inlining[];
}

function unescaped(field: string): string {
  return field.replace(
    /\\(?:x(\w\w)|u(\w{4})|(n)|\\)/g,
    (_, byte, unit, lineFeed) =>
      byte ?? unit ? String.fromCharCode(parseInt(byte ?? unit, 16)) : lineFeed ? "\n" : "\\",
  );
}

function sourceOf(offset: string, inlined: string | undefined): Source {
  return { offset: Number(offset), inlined: inlined === undefined ? undefined : Number(inlined) };
}

/** The code of the program's own files, as it is made and moved. */
class CodeMap {
  #codes: Code[] = [];
  /** The script of each function, by the address of its shared information. */
  readonly #urls = new Map<string, string>();
  readonly #lineStarts = new Map<string, number[]>();

  /** Takes in one line of the log that is no tick. */
  follow([kind, ...fields]: string[]): void {
    if (kind === "code-creation") this.#create(fields);
    else if (kind === "code-source-info") this.#describe(fields);
    else if (kind === "sfi-move") this.#urls.set(fields[1], this.#urls.get(fields[0]) ?? "");
    else if (kind === "code-move") {
      const code = this.#codes.find(({ start }) => start === Number(fields[0]));
      if (code) this.#place({ ...code, start: Number(fields[1]) }, code);
    } else if (kind === "script-source" && fields[1].startsWith("file:")) {
      const ends = Array.from(unescaped(fields[2]).matchAll(/\n/g), ({ index }) => index + 1);
      this.#lineStarts.set(unescaped(fields[1]), [0, ...ends]);
    }
  }

  /** The frames at an address, with those inlined there. A caller's address in machine code is just past its call. */
  framesAt(address: number, isCaller: boolean): Position[] {
    const code = this.#codes.find(({ start, size }) => address >= start && address < start + size);
    if (!code) return [];
    const at = address - code.start - Number(isCaller && !code.isBytecode);
    const frames: Position[] = [];
    let source: Source | undefined = code.sources.findLast(({ from }) => from <= at) ?? code.sources[0];
    while (source) {
      const { offset } = source;
      const inlining: Inlining | undefined = code.inlinings[source.inlined ?? -1];
      const url = inlining?.url ?? code.url;
      const starts = this.#lineStarts.get(url);
      const line = starts?.findLastIndex((start) => start <= offset) ?? -1;
      if (line >= 0) frames.push({ url, line, column: offset - starts![line] });
      source = inlining?.call;
    }
    return frames;
  }

  /** Memory is reused, so new code takes the place of any that it overlaps. */
  #place(code: Code, former?: Code): void {
    const isClear = (other: Code): boolean =>
      other.start >= code.start + code.size || other.start + other.size <= code.start;
    this.#codes = this.#codes.filter((other) => other !== former && isClear(other));
    if (code.url.startsWith("file:")) this.#codes.push(code);
  }

  #create([, , , start, size, name, shared, tier]: string[]): void {
    const url = /(?:^| )(file:\S+):\d+:\d+$/.exec(unescaped(name))?.[1] ?? "";
    if (shared) this.#urls.set(shared, url);
    this.#place({
      start: Number(start),
      size: Number(size),
      url,
      isBytecode: tier === "~",
      sources: [],
      inlinings: [],
    });
  }

  #describe([start, , , , sources, inlinings, functions]: string[]): void {
    const code = this.#codes.findLast((code) => code.start === Number(start));
    if (!code) return;
    const urls = functions.split("S").slice(1).map((shared) => this.#urls.get(shared) ?? "");
    code.sources = Array.from(
      sources.matchAll(/C(\d+)O(-?\d+)(?:I(\d+))?/g),
      ([, from, offset, inlined]) => ({ from: Number(from), ...sourceOf(offset, inlined) }),
    );
    // A function that is inlined into itself has no index.
    code.inlinings = Array.from(
      inlinings.matchAll(/F(\d*)O(-?\d+)(?:I(\d+))?/g),
      ([, index, offset, inlined]) => ({
        url: index ? urls[Number(index)] : code.url,
        call: sourceOf(offset, inlined),
      }),
    );
  }
}

/** The samples in a log that was written with `--prof --log-source-code --log-source-position`. */
export function ticksIn(log: string): Tick[] {
  const codes = new CodeMap();
  const ticks: Tick[] = [];
  // What follows the last line feed is cut short, if the program was killed.
  for (const line of log.split("\n").slice(0, -1)) {
    const fields = line.split(",");
    if (fields[0] !== "tick") {
      codes.follow(fields);
      continue;
    }
    const [, top, , , , state, ...callers] = fields;
    const stack = [top, ...callers].flatMap((address, depth) => codes.framesAt(Number(address), depth > 0));
    ticks.push({ stack, isCollecting: state === COLLECTING });
  }
  return ticks;
}
