import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { category, colours, inkOn, ramp, type Shape } from "../../../lib/draw.ts";
import * as template from "../../../tools/cli/templates/problem/draw.ts";
import { loadProblem } from "../../../tools/problem/load.ts";
import { loadPlayable } from "../../../tools/view/playable.ts";
import { svgFile } from "../../../tools/view/replay/svg.ts";
import { Timeline } from "../../../tools/view/replay/timeline.ts";

/** An input, and an answer whose last move is refused. */
const GAMES = {
  "rotating-numbers": [`4 1 5 1 3 4 6 2 7 8 9 10 11 12 13 14 15 16`, "2\n0 0 2 L\n3 3 2 L\n"],
  slider: [`10 5 1 4 0 0 0 0 -1 ${"0 ".repeat(14)} 3 ${"0 ".repeat(79)}`, "4\n2 0 M L\n0 0 S R\n2 0 S D\n5 5 S U\n"],
  "colored-cubes": ["3 2 1 1 3 3 2 2 1 3", "4 1 1 1 2 3 3 2 3 1 2 2 2 2 3 2 2"],
};

async function game(name: keyof typeof GAMES, [input, answer] = GAMES[name]) {
  const { rules, drawing } = await loadPlayable(await loadProblem(name));
  const timeline = new Timeline(rules, input, answer);
  return { timeline, drawing, at: (step: number, progress = 1) => drawing.draw(timeline.frame(step, progress)) };
}

function all(root: Shape, tag: string): Shape[] {
  return root.children.flatMap((child) =>
    typeof child === "string" ? [] : [...child.tag === tag ? [child] : [], ...all(child, tag)]
  );
}

function labels(root: Shape) {
  return all(root, "text").map(({ attributes: { x, y }, children }) => `${children[0]}@${x},${y}`);
}

/** How a colour looks without one kind of cone, in linear RGB (Machado, Oliveira and Fernandes, 2009). */
const VISIONS = {
  protanopia: [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  deuteranopia: [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  tritanopia: [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
};

function seen(colour: string, vision: number[][]) {
  const linear = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return vision.map((row) =>
    255 * Math.max(0, Math.min(1, row.reduce((sum, w, i) => sum + w * linear[i], 0))) ** (1 / 2.2)
  );
}

function assertDistinct(palette: string[], least: number) {
  for (const [name, vision] of Object.entries(VISIONS)) {
    palette.forEach((a, index) => {
      for (const b of palette.slice(index + 1)) {
        const distance = Math.hypot(...seen(a, vision).map((value, channel) => value - seen(b, vision)[channel]));
        assert(distance >= least, `${a} and ${b} are ${distance} apart with ${name}`);
      }
    });
  }
}

describe("the built-in drawings", () => {
  for (const name of Object.keys(GAMES) as (keyof typeof GAMES)[]) {
    it(`${name} draws every moment without changing the state, and marks a refused move`, async () => {
      const { timeline, at } = await game(name);
      const last = timeline.moves.length;
      for (let step = 0; step <= last; step++) {
        for (const progress of [0, 0.5, 1]) {
          const svg = svgFile(at(step, progress), "");
          assert(!/NaN|undefined|Infinity/.test(svg), svg);
          assertEquals(svg.split("</style>")[1].includes(colours.fault), step === last && progress === 1);
          assertEquals(timeline.frame(step).state, timeline.stateAt(step));
        }
      }
    });
  }

  it("a RotatingNumbers tile keeps the colour of its home, and fills its cell there", async () => {
    const { at } = await game("rotating-numbers");
    const [before, after] = [0, 1].map((step) => all(at(step), "rect").map((tile) => tile.attributes));
    assertEquals([before[1].fill, before[0].fill], [after[0].fill, after[4].fill]);
    assert(Number(before[0].width) < 1 && Number(after[0].width) >= 1);
    assertDistinct([0, 3, 12, 15].map((corner) => String(after[corner].fill)), 40);
  });

  it("RotatingNumbers marks a turn on its edge, clear of the numbers", async () => {
    const { at } = await game("rotating-numbers", [GAMES["rotating-numbers"][0], "1\n0 0 3 R"]);
    const tips = all(at(1), "path").map(({ attributes }) => /^M[\d.]+ (\d+)l/.exec(String(attributes.d))![1]);
    assertEquals([tips, all(at(1), "circle")], [["0", "3"], []]);
  });

  it("each knows which moves concern a piece", async () => {
    const movesOf = async (name: keyof typeof GAMES, piece: string, texts = GAMES[name]) => {
      const { timeline, drawing } = await game(name, texts);
      return timeline.moves.map((_, index) => index + 1).filter((step) =>
        drawing.involves!(timeline.frame(step), piece)
      );
    };
    const turns = [GAMES["rotating-numbers"][0], "2\n0 0 3 R\n1 1 2 L"];
    assertEquals([await movesOf("rotating-numbers", "5", turns), await movesOf("rotating-numbers", "2", turns)], [[1], [
      2,
    ]]);
    assertEquals([await movesOf("slider", "3-1"), await movesOf("slider", "2-1")], [[2], [1, 3]]);
    assertEquals([await movesOf("colored-cubes", "1"), await movesOf("colored-cubes", "2")], [[1, 3], [2]]);
  });

  it("Colored Cubes fills the picture with the part of the board in use, and numbers its rows and columns", async () => {
    const { at } = await game("colored-cubes", ["50 1 20 30 21 30", "1 20 30 21 30"]);
    assertEquals([at(1).attributes.width, at(1).attributes.height], [3.2, 4.2]);
    assertEquals(labels(at(1)).slice(0, 7).map((text) => parseInt(text)), [29, 30, 31, 19, 20, 21, 22]);
  });

  it("Colored Cubes marks a move that leaves the board, and only the cubes that end off their targets", async () => {
    const marks = async (answer: string) => {
      const { timeline, at } = await game("colored-cubes", [GAMES["colored-cubes"][0], answer]);
      const marked = all(at(timeline.moves.length), "g").filter(({ attributes }) => attributes.fill === colours.fault);
      return marked.flatMap((mark) => all(mark, "circle")).map(({ attributes: { cx, cy } }) => [cx, cy]);
    };
    assertEquals(await marks("1 1 1 0 1"), [[0.5, 0.5]]);
    assertEquals(await marks("2 3 3 2 3 2 3 1 3"), [[0.5, 0.5]]);
    assertEquals(await marks("2 3 3 2 3 two"), []);
  });

  it("the template marks the house that was refused", () => {
    const houses = [{ x: 1, y: 2 }, { x: 30, y: 40 }, { x: 500, y: 600 }];
    const state = { houses, route: [0, 1, 2] };
    const marks = (refused?: number) =>
      all(template.draw({ state, refused } as never), "circle").filter(({ attributes }) =>
        attributes.stroke === colours.fault
      );
    assertEquals([marks(), marks(1).map(({ attributes }) => [attributes.cx, attributes.cy])], [[], [[30, 40]]]);
  });

  it("Slider shows values and the path of each turn", async () => {
    const { at } = await game("slider");
    assertEquals(labels(at(0)), ["3@0.5,0.5", "2@0.5,2.5"]);
    assertEquals(labels(at(3)), ["2@0.5,9.5"]);
    const paths = all(at(3), "polygon").map(({ attributes }) => attributes.transform);
    assertEquals(paths, ["translate(0.5,0.5) rotate(0)", "translate(0.5,2.5) rotate(90)"]);
  });

  it("Colored Cubes shows targets, cubes and each cube's own trail", async () => {
    const { at } = await game("colored-cubes");
    assertEquals(labels(at(3)), ["1@1.5,1.5", "2@2.5,0.5", "1@1.5,1.5", "2@2.5,1.5"]);
    const trails = all(at(3), "polyline").map(({ attributes }) => attributes.points);
    assertEquals(trails, ["0.5,0.5 1.5,0.5 1.5,1.5", "2.5,2.5 2.5,1.5"]);
  });
});

describe("the palette", () => {
  it("keeps its colours apart with each kind of colour blindness", () => {
    assertDistinct([0, 1, 2, 3, 4, 5, 6, 7].map(category), 25);
    assertDistinct([0, 0.25, 0.5, 0.75, 1].map(ramp), 25);
  });

  it("takes any amount, and writes on dark in white", () => {
    assertEquals([ramp(-1), ramp(NaN), ramp(2)], [ramp(0), ramp(0), ramp(1)]);
    assertEquals([inkOn(ramp(0)), inkOn(ramp(1))], ["#fff", "#000"]);
  });
});
