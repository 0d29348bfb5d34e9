/** Ways to cut an answer short. Its format is not known, so these are guesses, and the contest's `vis` picks among them. */

const MAX_TEXT_CHARACTERS = 120;
/** A last line with fewer words or letters than this is not a list of moves. */
const MIN_MOVES_IN_A_LINE = 8;
/** The most words or lines that one counted move may take up. */
const MAX_MOVE_SIZE = 16;
/** Of the numbers of lines that a turn might have, only this many are tried, the smallest first. */
const MAX_TURN_SIZES = 24;

/** One way to see an answer as a series of steps. */
export interface Cut {
  /** What a step is called. */
  unit: "line" | "move" | "turn";
  /** The number of steps in the whole answer. */
  length: number;
  /** Whether nothing in the answer points to this cut, so that one refusal is enough to drop it. */
  isLongShot?: boolean;
  /** An answer that ends after `step` steps. */
  part(step: number): string;
  /** The text of a step from 1 up, and the line that it is on. */
  describe(step: number): { text: string; line: number };
}

/** An answer's lines. Comments and blank lines are no steps, and stay with the step that follows them. */
class Lines {
  readonly all: string[];
  /** The others, by their index in `all`. */
  readonly places: number[];
  /** The words of each of those. */
  readonly words: string[][];

  constructor(answer: string) {
    this.all = answer.split(/\r?\n/);
    this.places = this.all.flatMap((line, place) => /^\s*(#|$)/.test(line) ? [] : place);
    this.words = this.places.map((place) => this.all[place].trim().split(/\s+/));
  }

  /** The text up to the end of the first `count` lines that are steps, with some of those replaced. */
  upTo(count: number, replaced: [index: number, text: string][] = []): string {
    const kept = this.all.slice(0, count === 0 ? 0 : this.places[count - 1] + 1);
    for (const [index, text] of replaced) kept[this.places[index]] = text;
    return kept.map((line) => `${line}\n`).join("");
  }

  at(index: number, text = this.words[index].join(" ")): { text: string; line: number } {
    return { text: text.slice(0, MAX_TEXT_CHARACTERS), line: this.places[index] + 1 };
  }
}

/** How many of `items` make one move, if `word` can be the count of the moves. */
function moveSize(word: string | undefined, items: number): number | undefined {
  const size = /^\d+$/.test(word ?? "") && Number(word) > 1 ? items / Number(word) : NaN;
  return Number.isInteger(size) && size >= 1 && size <= MAX_MOVE_SIZE ? size : undefined;
}

/** The answer is a series of turns, each a line with a number and then that many lines. */
function countedTurns(lines: Lines): Cut | undefined {
  const { words } = lines;
  const starts = [0];
  for (let at = 0; at < words.length; starts.push(at += Number(words[at][0]) + 1)) {
    if (!/^\d+$/.test(words[at].join(" "))) return undefined;
  }
  if (starts.length < 3 || starts.at(-1) !== words.length) return undefined;
  return {
    unit: "turn",
    length: starts.length - 1,
    part: (step) => lines.upTo(starts[step]),
    describe: (step) =>
      lines.at(starts[step - 1], words.slice(starts[step - 1], starts[step]).map((line) => line.join(" ")).join("; ")),
  };
}

/** A line holds the number of the moves that follow it. A part must say how many it has. */
function countedLines(lines: Lines): Cut | undefined {
  const { words } = lines;
  const sizeAfter = (index: number): number | undefined =>
    words[index].length === 1 ? moveSize(words[index][0], words.length - index - 1) : undefined;
  // Further down, or among other lone numbers, some number fits by chance.
  const head = words.findIndex((_, index) => {
    const size = sizeAfter(index);
    const standsOut = size !== undefined && !/^-?\d+$/.test(words[index + 1].join(" "));
    return index === 0 ? size === 1 || standsOut : size === 1 && standsOut;
  });
  if (head < 0) return undefined;
  const size = sizeAfter(head)!;
  return {
    unit: "move",
    length: Number(words[head][0]),
    part: (step) => lines.upTo(head + 1 + step * size, [[head, String(step)]]),
    describe: (step) => lines.at(head + 1 + (step - 1) * size),
  };
}

/** The answer ends with a string of moves, such as `RRDL`, or with one such line for each of several agents. */
function letters(lines: Lines): Cut | undefined {
  const { words } = lines;
  const first = words.findLastIndex((line) => line.length > 1 || /^-?\d{1,7}$/.test(line[0])) + 1;
  const strings = words.slice(first).map(([word]) => word);
  const length = strings.reduce((longest, word) => Math.max(longest, word.length), 0);
  if (length < Math.max(MIN_MOVES_IN_A_LINE, strings.length)) return undefined;
  const count: boolean = words[first - 1]?.join(" ") === String(length);
  return {
    unit: "move",
    length,
    part: (step) =>
      lines.upTo(words.length, [
        ...count ? [[first - 1, String(step)] as [number, string]] : [],
        ...strings.map((word, index): [number, string] => [first + index, word.slice(0, step)]),
      ]),
    describe: (step) => lines.at(first, strings.map((word) => word[step - 1] ?? " ").join(" ")),
  };
}

/** The last line is a list of moves, maybe with their number at its start or on the line before. */
function listed(lines: Lines): Cut | undefined {
  const { words } = lines;
  const last = words.length - 1;
  if (last < 0 || words[last].length < Math.max(MIN_MOVES_IN_A_LINE, words.length)) return undefined;
  const above = words[last - 1]?.length === 1 ? moveSize(words[last - 1][0], words[last].length) : undefined;
  const ahead = above ? undefined : moveSize(words[last][0], words[last].length - 1);
  const size = above ?? ahead ?? 1;
  const items = words[last].slice(ahead ? 1 : 0);
  return {
    unit: "move",
    length: items.length / size,
    part: (step) =>
      lines.upTo(words.length, [
        ...above ? [[last - 1, String(step)] as [number, string]] : [],
        [last, [...ahead ? [step] : [], ...items.slice(0, step * size)].join(" ")],
      ]),
    describe: (step) => lines.at(last, items.slice((step - 1) * size, step * size).join(" ")),
  };
}

/** Each step is `size` lines. With `pad`, that line stands in for each one that is cut off. */
function turns(lines: Lines, size: number, pad?: string): Cut {
  const count = lines.words.length;
  return {
    unit: size === 1 ? "line" : "turn",
    length: count / size,
    isLongShot: size > 1,
    part: (step) => lines.upTo(step * size) + (pad === undefined ? "" : `${pad}\n`.repeat(count - step * size)),
    describe: (step) => lines.at((step - 1) * size),
  };
}

/** The cuts that could suit an answer, the likeliest first. `pad` is a line that does nothing, if the user knows one. */
export function cutsOf(answer: string, pad?: string): Cut[] {
  const lines = new Lines(answer);
  const count = lines.words.length;
  const sizes = Array.from({ length: count >> 1 }, (_, index) => index + 1).filter((size) => count % size === 0);
  const byLines = sizes.slice(0, MAX_TURN_SIZES).map((size) => turns(lines, size, pad));
  const others = pad === undefined ? [countedTurns(lines), countedLines(lines), letters(lines), listed(lines)] : [];
  return [...others.filter((cut) => cut !== undefined), ...byLines];
}
