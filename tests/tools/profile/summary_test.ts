import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { join } from "@std/path";
import { LIBRARY } from "../../../tools/compile/modules.ts";
import { cpuProfileText } from "../../../tools/profile/cpu_profile.ts";
import { Sources } from "../../../tools/profile/sources.ts";
import { summarise } from "../../../tools/profile/summary.ts";
import { scratch } from "../../support/scratch.ts";

const SOURCE = `class Board {
  play() {
    return [1].map(() =>
      mix(1));
  }
}
const search = (depth) =>
  depth ? search(depth - 1) : new Board().play();
search(1);`;

function samplesOf(path: string) {
  const at = (...lines: number[]) => lines.map((line) => ({ path, line }));
  const inLibrary = { path: join(LIBRARY, "kit", "hash.ts"), line: 17 };
  return [
    ...[[inLibrary, ...at(4, 8, 8, 9)], at(4, 8, 8, 9), at(8, 9), []].map((stack) => ({ stack, isCollecting: false })),
    { stack: at(3, 8, 9), isCollecting: true },
  ];
}

describe("a profile", () => {
  it("charges the library to the user's line, counts a recursion once, and keeps the collector apart", () => {
    using folder = scratch({ "a.ts": SOURCE });
    const { collector, runtime, functions, lines } = summarise(samplesOf(folder.join("a.ts")), new Sources());
    assertEquals([collector, runtime], [0.2, 0.2]);
    assertEquals(functions.map(({ name, self, total }) => [name, self, total]), [
      ["search", 0.2, 0.6],
      ["Board.play", 0.2, 0.4],
      ["mix", 0.2, 0.2],
      ["(top level)", 0, 0.6],
    ]);
    assertEquals(lines[0], { place: folder.join("a.ts:4"), text: "mix(1));", share: 0.4 });
  });

  it("is written as a tree of calls, with a leaf for each sample", () => {
    using folder = scratch({ "a.ts": SOURCE });
    const { nodes, samples, endTime } = JSON.parse(cpuProfileText(samplesOf(folder.join("a.ts")), 1, new Sources()));
    const pathTo = (id?: number): string => {
      const parent = nodes.find(({ children }) => children.includes(id));
      return parent ? `${pathTo(parent.id)}/${nodes[id! - 1].callFrame.functionName}` : "";
    };
    assertEquals([endTime, ...samples.map(pathTo)], [
      1e6,
      "/(top level)/search/search/Board.play/mix",
      "/(top level)/search/search/Board.play",
      "/(top level)/search",
      "/(program)",
      "/(garbage collector)",
    ]);
  });
});
