import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";
import { assertPrints, builtTogether, fixturesIn, sourcesOf, withMemory } from "./build.ts";
import { converse } from "./converse.ts";

const FIXTURES = fixturesIn("semantics");
const INTERACTIVE = fixturesIn("interactive");

/** Each reply and what the program says to it. The product of the second passes 2^53 in the last round. */
const DIALOGUES: Record<string, string[][]> = {
  "data-and-end.ts": [["3", "? 1"], ["1", "? 2"], ["4", "? 3"], ["9.5", "! 14.5"]],
  "one-read-per-reply.ts": [["3", "? 1000"], ["1000000", "? 2000"], ["4000000", "? 3000"], ["9000000", "! big"]],
};

const built = builtTogether(sourcesOf([...FIXTURES, ...INTERACTIVE]), { testing: { verifies: true } });

describe("the thrifty analysis, which takes over when a program's types are too mixed", () => {
  const mixed = FIXTURES.filter(({ name }) => /^(es5-inheritance|odd-members|this-argument|null-index)\./.test(name));
  const thrifty = builtTogether(sourcesOf(mixed), { testing: { verifies: true, isThrifty: true } });

  it(...needs(["g++"], "gives programs that print what Deno prints", async () => {
    assertEquals(mixed.length, 4);
    for (const { name, input, expected } of mixed) {
      assertPrints(await run(await thrifty(name), input), (await expected()).stdout);
    }
  }));
});

for (const startsOver of [false, true]) {
  describe(`the half of a program that is compiled ${startsOver ? "without" : "with"} guesses`, () => {
    const commandFor = (name: string) => built(name, startsOver);

    it(...needs(["g++"], "is the one that runs first here", async () => {
      for (const { name } of [FIXTURES[0], ...INTERACTIVE]) {
        using folder = scratch({ guesses: "" });
        await run(await commandFor(name), "", { PODIUM_GUESSES: folder.join("guesses") });
        assertEquals(folder.read("guesses").startsWith("start_over.ts:"), startsOver);
      }
    }));

    for (const { name, input, expected } of FIXTURES) {
      it(...needs(["g++"], `prints what Deno prints, in 256 MB: ${name}`, async () => {
        assertPrints(await run(withMemory(256, await commandFor(name)), input), (await expected()).stdout);
      }));
    }

    for (const { name } of INTERACTIVE) {
      it(...needs(["g++"], `answers each line of an interactive judge: ${name}`, async () => {
        const replies = DIALOGUES[name].map(([reply]) => reply);
        assertEquals(await converse(await commandFor(name), replies), DIALOGUES[name].map(([, said]) => said));
      }));
    }
  });
}
