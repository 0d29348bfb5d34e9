import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { pictureAt } from "../../../../tools/view/replay/pictures.ts";
import { cutsOf } from "../../../../tools/view/vis/cuts.ts";
import { drawFrames } from "../../../../tools/view/vis/frames.ts";
import { drawn, partsOf } from "../../../../tools/view/vis/parts.ts";

const numbered = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const words = (text: string) => text.split(/\s+/).filter(Boolean);

/** The parts of an answer under a `vis` that draws the text that it `accepts`, and otherwise writes `refusal`. */
async function partsUnder(
  accepts: (part: string) => boolean,
  answer: string,
  { pad, refusal = "<html><body></body></html>" }: { pad?: string; refusal?: string } = {},
) {
  let runs = 0;
  const draw = (part: string) => (runs++, Promise.resolve({ markup: accepts(part) ? `<svg>${part}</svg>` : refusal }));
  const parts = await partsOf(cutsOf(answer, pad), draw, drawn(await draw(answer)));
  return { parts, runs, part: async (step: number) => (await parts!.at(step))?.markup.slice(5, -6) };
}

/** Accepts a count, after `skip` words, and then `size` words for each. */
const counted = (size: number, skip = 0) => (part: string) =>
  words(part).length === skip + 1 + size * Number(words(part)[skip]);

const blocks = (part: string) => {
  const rest = words(part);
  while (rest.length > 2 * Number(rest[0])) rest.splice(0, 1 + 2 * Number(rest[0]));
  return rest.length === 0;
};

describe("the parts of an answer", () => {
  const FORMATS: Record<string, [accepts: (part: string) => boolean, answer: string, steps: string, second: string]> = {
    "a move on each line, among comments": [
      () => true,
      "# a\nq 1\r\n\n#b\nq 2\nq 3\nq 4\n",
      "4 line",
      "# a\nq 1\n\n#b\nq 2\n",
    ],
    "a number on each line, though one equals the count of the rest": [
      () => true,
      "2\n1\n6\n5\n7\n3\n4\n8\n9\n",
      "9 line",
      "2\n1\n",
    ],
    "a count and its moves": [counted(2), "6\n" + numbered(6, (i) => `${i} R`), "6 move", "2\n0 R\n1 R\n"],
    "a count after a setup": [counted(2, 2), "7 7\n5\n" + numbered(5, (i) => `${i} R`), "5 move", "7 7\n2\n0 R\n1 R\n"],
    "a count and moves of two lines": [
      counted(2),
      "5\n" + numbered(10, (i) => `m${i}`),
      "5 move",
      "2\nm0\nm1\nm2\nm3\n",
    ],
    "turns of three lines": [
      (part) => words(part).length % 3 === 0,
      numbered(21, (i) => `m${i}`),
      "7 turn",
      numbered(6, (i) => `m${i}`),
    ],
    "turns that count their lines": [blocks, "1\na b\n0\n2\nc d\ne f\n1\ng h\n", "4 turn", "1\na b\n0\n"],
    "a string of moves": [() => true, "RRDDLLUURD\n", "10 move", "RR\n"],
    "a string after its length": [
      (part) => words(part)[1].length === parseInt(part),
      "9\nRDLURDLUR\n",
      "9 move",
      "2\nRD\n",
    ],
    "a string for each agent": [(part) => words(part).length === 2, "RDLURDLURD\nP..Q\n", "10 move", "RD\nP.\n"],
    "a line of numbers after their count": [counted(2), "5 1 1 2 2 3 3 4 4 5 5\n", "5 move", "2 1 1 2 2\n"],
    "a line of numbers under their count": [counted(1), "8\n8 7 6 5 4 3 2 1\n", "8 move", "2\n8 7\n"],
  };
  for (const [name, [accepts, answer, steps, second]] of Object.entries(FORMATS)) {
    it(`are found for ${name}`, async () => {
      const { parts, part } = await partsUnder(accepts, answer);
      assertEquals([`${parts!.reached} ${parts!.cut.unit}`, await part(2)], [steps, second]);
    });
  }

  it("are none if vis wants the whole answer, or draws the same for each, and that is soon found out", async () => {
    const answer = numbered(720, (index) => `${index} R`);
    for (const refusal of [undefined, "<svg>the input</svg>"]) {
      const { parts, runs } = await partsUnder((part) => part === answer, answer, { refusal });
      assertEquals(parts, undefined);
      assert(runs < (refusal ? 40 : 15), `${runs} runs`);
    }
    assertEquals((await partsUnder(() => true, "")).parts, undefined);
  });

  it("are filled up with an idle line for a vis that wants every turn", async () => {
    const { part } = await partsUnder((part) => words(part).length === 4, "a\nb\nc\nd\n", { pad: "-1" });
    assertEquals(await part(1), "a\n-1\n-1\n-1\n");
  });

  it("end just before the fault of an answer that vis refuses", async () => {
    const { parts } = await partsUnder(
      (part) => !part.includes("bad"),
      numbered(1000, (i) => i === 37 ? "bad" : `m ${i}`),
    );
    assertEquals(parts!.reached, 37);
  });

  it("are drawn evenly, and one by one near the step that is asked for, and come back as they were drawn", async () => {
    const { parts, part } = await partsUnder(() => true, numbered(400, (index) => `<g id="${index % 7}"/>`));
    const pictures = await drawFrames(parts!, 5, 2);
    assertEquals(pictures.frames.map(({ step }) => step), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100, 200, 300, 400]);
    for (const [index, { step }] of pictures.frames.entries()) {
      assertEquals(pictureAt(pictures, index), `<svg>${await part(step)}</svg>`);
    }
    assertEquals(pictures.tags.length, 9);
  });
});
