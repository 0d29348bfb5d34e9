/** A solver's skeleton. It runs as it is, and as C++ with `--engine native`. */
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
