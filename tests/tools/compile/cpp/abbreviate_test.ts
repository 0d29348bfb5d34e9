import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { abbreviate } from "../../../../tools/compile/cpp/link/abbreviate.ts";
import { needs } from "../../../support/needs.ts";
import { run } from "../../bundle/run.ts";

/** Lines whose common phrases start and end at every token of some operators that are two tokens to the linker. */
const LINES = Array.from({ length: 60 }, (_, i) => [
  `total+=value${i}>>(shift_count&3);value${i}>>=shift_count;`,
  `if(other${i}>(shift_count&3)&&A>=limit)total-=other${i}- -limit;`,
  "#ifndef NEVER_DEFINED",
  `puts("total+=" "line ${i}");total=total<<shift_count|value${i};`,
  "#endif",
]).flat();

describe("abbreviating", () => {
  it(
    ...needs(
      ["g++"],
      "gives the preprocessor the same tokens in fewer bytes, and spares the file's names",
      async () => {
        const { definitions, lines } = abbreviate(LINES, (name) => name === "A");
        const text = [...definitions, ...lines].join("\n");
        assert(text.length < 0.7 * LINES.join("\n").length, `${text.length} bytes`);
        assertEquals(lines.length, LINES.length);
        const tokensOf = async (code: string) =>
          (await run(["g++", "-E", "-P", "-xc++", "-"], code)).stdout.match(/".*?"|\w+|>>=?|<<|[-+>]=|--|&&|\S/g);
        assertEquals(await tokensOf(text), await tokensOf(LINES.join("\n")));
      },
    ),
  );
});
