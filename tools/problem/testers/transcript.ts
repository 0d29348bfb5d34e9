/** The text of an interaction, a line at a time: `< ` starts a line that the solver read, and `> ` one that it wrote. */
const PREFIXES = { tester: "< ", solver: "> " };
const CUT_LINE = "(the rest was too long to keep)\n";

export type Speaker = keyof typeof PREFIXES;

/** Collects what both sides say, in pieces of any size. */
export class Transcript {
  readonly #pieces: [Speaker, Uint8Array][] = [];
  #room: number;

  /** It keeps the first `maxBytes`. */
  constructor(maxBytes: number) {
    this.#room = maxBytes;
  }

  /** `chunk` must not change afterwards. */
  add(side: Speaker, chunk: Uint8Array): void {
    this.#room -= chunk.length;
    if (this.#room >= 0) this.#pieces.push([side, chunk]);
  }

  /** The transcript. A line stands where it was finished, and unfinished ones come last. */
  text(): string {
    const decoders = { tester: new TextDecoder(), solver: new TextDecoder() };
    const unfinished = { tester: "", solver: "" };
    const marked = (side: Speaker, lines: string): string =>
      `${PREFIXES[side]}${lines.replaceAll("\n", `\n${PREFIXES[side]}`)}\n`;
    const parts = this.#pieces.map(([side, chunk]) => {
      const text = decoders[side].decode(chunk, { stream: true });
      const end = text.lastIndexOf("\n");
      const lines = end < 0 ? "" : marked(side, unfinished[side] + text.slice(0, end));
      unfinished[side] = (end < 0 ? unfinished[side] : "") + text.slice(end + 1);
      return lines;
    });
    for (const side of ["tester", "solver"] as const) if (unfinished[side]) parts.push(marked(side, unfinished[side]));
    return parts.join("") + (this.#room < 0 ? CUT_LINE : "");
  }
}

/** All that the solver read, from a transcript or its start. */
export function stdinOf(transcript: string): string {
  const lines = transcript.split("\n").filter((line) => line.startsWith(PREFIXES.tester));
  return lines.map((line) => `${line.slice(PREFIXES.tester.length)}\n`).join("");
}

/** Whether a transcript lacks its end. */
export function isCut(transcript: string): boolean {
  return `\n${transcript.slice(-CUT_LINE.length - 1)}`.endsWith(`\n${CUT_LINE}`);
}
