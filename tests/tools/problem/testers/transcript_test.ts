import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { isCut, stdinOf, Transcript } from "../../../../tools/problem/testers/transcript.ts";

const bytes = (text: string) => new TextEncoder().encode(text);

describe("a transcript", () => {
  it("has each line where it was finished", () => {
    const recording = new Transcript(100);
    recording.add("solver", bytes("a"));
    recording.add("tester", bytes("1\n\n2"));
    recording.add("solver", bytes("b\nc"));
    assertEquals(recording.text(), "< 1\n< \n> ab\n< 2\n> c\n");
  });

  it("gives back what the solver read, however the text was split and whatever the solver said", () => {
    const text = fc.string({ unit: fc.constantFrom("<", ">", " ", "\n", "\r", "é", "東", "1") });
    fc.assert(
      fc.property(text, text, fc.integer({ min: 1, max: 5 }), (told, said, size) => {
        const recording = new Transcript(Infinity);
        const all = bytes(`${told}\n`);
        for (let at = 0; at < all.length; at += size) {
          recording.add("tester", all.slice(at, at + size));
          recording.add("solver", bytes(said));
        }
        assertEquals([stdinOf(recording.text()), isCut(recording.text())], [`${told}\n`, false]);
      }),
      { seed: 1 },
    );
  });

  it("keeps the start of a long game, and says that it was cut", () => {
    const recording = new Transcript(5);
    for (const line of ["1\n", "2\n", "3\n", "\n"]) recording.add("tester", bytes(line));
    assertEquals([stdinOf(recording.text()), isCut(recording.text())], ["1\n2\n", true]);
  });
});
