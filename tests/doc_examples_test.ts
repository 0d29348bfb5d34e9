// As `deno test --doc` would, but that starts an isolate for each example, which takes many times as long.
import { assert } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { globSync } from "node:fs";
import { join } from "@std/path";
import { PODIUM_ROOT } from "../tools/base/places.ts";

function examplesIn(path: string) {
  const text = Deno.readTextFileSync(join(PODIUM_ROOT, path)).replace(/^ *\*( |$)/gm, "");
  return Array.from(text.matchAll(/^```ts\n(.*?)^```/gms), ({ 1: source, index }) => ({
    place: `${path}:${text.slice(0, index).split("\n").length}`,
    source,
  }));
}

describe("each example of the public API", () => {
  const examples = globSync(["lib/**/*.ts", "docs/{api,library}.md"], { cwd: PODIUM_ROOT }).sort().flatMap(examplesIn);
  assert(examples.length > 0);
  for (const { place, source } of examples) {
    it(`runs: ${place}`, async () => {
      await import(`data:application/typescript,${encodeURIComponent(source)}`);
    });
  }
});
