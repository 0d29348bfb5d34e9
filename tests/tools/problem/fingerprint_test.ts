import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { moduleFingerprint, settingsFingerprint } from "../../../tools/problem/fingerprint.ts";
import { scratch } from "../../support/scratch.ts";

/** The files whose change changes the fingerprint of a problem with this `vis`, or else of its `problem.ts`. */
function deciding(files: Record<string, string>, vis?: string | string[]) {
  using folder = scratch(files);
  const fingerprint = () =>
    vis
      ? settingsFingerprint(folder.join("problem.json"), { vis }, false)
      : moduleFingerprint(folder.join("problem.ts"));
  return Object.keys(files).filter((name) => {
    const before = fingerprint();
    folder.write(name, `${files[name]}\n;`);
    return fingerprint() !== before;
  });
}

describe("a problem's rules", () => {
  it("take in a Python program's modules and data, and not its log or the solver", () => {
    const used = {
      "vis.py": 'import os, weights\nfrom scoring.parts import bonus\nopen(here + "debug.txt", "w")',
      "weights.py": 'open(os.path.join(here, "table.csv"))',
      "table.csv": "1",
      "scoring/parts.py": "from .limits import *",
      "scoring/limits.py": "",
    };
    assertEquals(deciding({ ...used, "debug.txt": "", "solver.py": "" }, "vis.py"), Object.keys(used));
  });

  it("take in what a shell script runs", () => {
    const used = { "vis.sh": 'python3 "$(dirname "$0")/score.py" "$@"', "score.py": "" };
    assertEquals(deciding({ ...used, "solver.py": "" }, "vis.sh"), Object.keys(used));
  });

  it("take in the sources of a program that Cargo builds as it runs", () => {
    const used = { "tools/Cargo.toml": "", "tools/src/lib.rs": "", "tools/src/bin/vis.rs": "" };
    const others = { "tools/src/bin/mine.rs": "", "tools/target/x.rs": "", "tools/in/0000.txt": "" };
    const vis = ["cargo", "run", "--manifest-path", "tools/Cargo.toml", "--bin", "vis"];
    assertEquals(deciding({ ...used, ...others }, vis), Object.keys(used));
  });

  it("take in the data that problem.ts reads, and not its solvers", () => {
    const text = 'Deno.readTextFileSync(new URL("weights.txt", import.meta.url)); export default { main: "solver.ts" }';
    const used = { "problem.ts": text, "weights.txt": "1" };
    assertEquals(deciding({ ...used, "solver.ts": "" }), Object.keys(used));
  });
});
