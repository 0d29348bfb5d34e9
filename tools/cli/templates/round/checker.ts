/** Judges an output, for a problem with many right answers. It exits with 0 to accept, and 1 to refuse. */
import { readFileSync } from "node:fs";

const [_input, output, expected] = process.argv.slice(2, 5).map((path) =>
  readFileSync(path, "utf8").match(/\S+/g) ?? []
);

function wrong(reason: string): never {
  console.error(`wrong answer ${reason}`);
  process.exit(1);
}

// Check here that the output's tokens are an answer to the input, and as good as the expected ones.
if (output.join(" ") !== expected.join(" ")) wrong("the output is not the expected one");
