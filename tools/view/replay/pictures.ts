/** The pictures that a contest's program drew of one answer. They are mostly alike, so each tag is stored once. */

/** What is known of one picture. */
export interface PictureFacts {
  step: number;
  score?: number;
  /** The step's text in the answer, and its line. */
  text: string;
  line: number;
}

export interface Pictures {
  /** Each different tag, with the text that follows it. */
  tags: string[];
  /** By rising step. `runs` holds, in turn, the first index and the length of each stretch of `tags`. */
  frames: (PictureFacts & { runs: number[] })[];
}

/** Takes pictures in any order. */
export class PicturePacker {
  /** About the size of all that it holds, as JSON. */
  characters = 0;
  readonly #indices = new Map<string, number>();
  readonly #frames: Pictures["frames"] = [];

  add(facts: PictureFacts, markup: string): void {
    const runs: number[] = [];
    for (const tag of markup.split(/(?=<)/)) {
      if (!this.#indices.has(tag)) {
        // A slice would keep its whole picture in memory.
        this.#indices.set(structuredClone(tag), this.#indices.size);
        this.characters += tag.length;
      }
      const index = this.#indices.get(tag)!;
      if (runs.length > 0 && index === runs.at(-2)! + runs.at(-1)!) runs[runs.length - 1]++;
      else runs.push(index, 1);
    }
    this.characters += 4 * runs.length;
    this.#frames.push({ ...facts, runs });
  }

  pictures(): Pictures {
    return { tags: [...this.#indices.keys()], frames: this.#frames.toSorted((a, b) => a.step - b.step) };
  }
}

/** The markup of one frame. */
export function pictureAt({ tags, frames }: Pictures, index: number): string {
  const { runs } = frames[index];
  let markup = "";
  for (let at = 0; at < runs.length; at += 2) markup += tags.slice(runs[at], runs[at] + runs[at + 1]).join("");
  return markup;
}
