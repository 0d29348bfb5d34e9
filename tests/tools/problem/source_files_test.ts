import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { build } from "../../../tools/problem/source_files.ts";
import { needs } from "../../support/needs.ts";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";

const MAIN = "#include <stdio.h>\n#include <word.h>\nint main() { puts(WORD); }\n";
const word = (text: string) => `#define WORD "${text}"\n`;

/** Runs `try a.cpp` in a folder whose `include/word.h` is found through the environment. The sample wants "first". */
function contest(files = {}) {
  const folder = scratch({
    "a.cpp": MAIN,
    "include/word.h": word("first"),
    "a1.in": "\n",
    "a1.out": "first\n",
    ...files,
  });
  const tried = (env = {}) =>
    podium(["try", "a.cpp"], { cwd: folder.path, env: { CPLUS_INCLUDE_PATH: folder.join("include"), ...env } });
  return { ...folder, tried };
}

describe("a program in another language", () => {
  it(...needs(["g++"], "is built again when a header that the environment leads to changes", async () => {
    using folder = contest();
    assertEquals((await folder.tried()).code, 0);
    folder.write("include/word.h", word("second"));
    assertStringIncludes((await folder.tried()).stdout, "second");
  }));

  it(...needs(["g++"], "is built again when a header is saved during the build, even if that is undone", async () => {
    using folder = contest({
      "other.h": word("other"),
      "saving-g++": `#!/bin/sh
        [ -e saved ] && exec g++ "$@"
        cp include/word.h saved; cp other.h include/word.h; g++ "$@"; cp saved include/word.h`,
    });
    const { code, stdout, stderr } = await folder.tried({ CXX: folder.join("saving-g++") });
    assertEquals(code, 0, stdout + stderr);
  }));

  it("is not blamed when its compiler is killed", async () => {
    using folder = contest({ "doomed": "#!/bin/sh\nkill -KILL $$" });
    const { stderr } = await folder.tried({ CXX: "./doomed" });
    assertStringIncludes(stderr, "a.cpp: the compiler, ./doomed, was killed by SIGKILL, perhaps for lack of memory");
  });

  it(...needs(["g++"], "has its own headers as sources, and not the compiler's", () => {
    using folder = scratch({ "a b.cpp": MAIN.replace("<word.h>", '"word.h"'), "word.h": word("first") });
    assertEquals(build(folder.join("a b.cpp"))!.sources, [folder.join("a b.cpp"), folder.join("word.h")]);
  }));
});
