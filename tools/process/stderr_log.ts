import { lastingLines } from "./stderr_lines.ts";

const END_CHARACTERS = 32 * 1024;

/** A program's stderr in bounded memory: its start, its end, and the tagged lines between them. */
export class StderrLog {
  #head = "";
  #tail = "";
  #rescued = "";
  #dropped = 0;

  add(text: string): void {
    this.#tail += text;
    if (this.#tail.length <= 2 * END_CHARACTERS) return;
    if (this.#head === "") this.#head = this.#take(END_CHARACTERS);
    const middle = this.#take(this.#tail.length - END_CHARACTERS);
    this.#dropped += middle.length;
    if (!middle.includes("[")) return;
    this.#rescued += lastingLines(middle).join("");
    if (this.#rescued.length > END_CHARACTERS) {
      // The last value of a key is the one that counts.
      const lines = new Map(this.#rescued.split(/(?<=\n)/).map((line) => [line.split("=")[0], line]));
      this.#rescued = [...lines.values()].join("").slice(-END_CHARACTERS);
    }
  }

  text(): string {
    const gap = this.#dropped > 0 ? `[${this.#dropped} characters left out]\n${this.#rescued}` : "";
    return this.#head + gap + this.#tail;
  }

  /** Removes about `count` characters from the start of the tail, up to a line's end if one is near. */
  #take(count: number): string {
    const lineEnd = this.#tail.lastIndexOf("\n", count) + 1;
    const taken = this.#tail.slice(0, count - lineEnd < 1024 ? lineEnd : count);
    this.#tail = this.#tail.slice(taken.length);
    return taken;
  }
}
