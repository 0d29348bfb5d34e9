/**
 * A solver's skeleton. As written it is portable, so it also runs with `--engine native` and bundles as C++. Any other
 * TypeScript is fine for a solver that needs neither.
 */
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

function main(): void {
  const input = new Reader();
  const output = new Writer();
  // Read with int(), float() and word(). To search until the time is up, see podium/kit/budget.ts.
  const first = input.word();
  output.line(first);
  // In an interactive problem, flush after every turn.
  output.flush();
}

if (import.meta.main) {
  main();
}
