import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../tools/base/errors.ts";
import { printable } from "../../../tools/base/words.ts";
import { Arguments } from "../../../tools/cli/arguments.ts";
import { COMMANDS, loadCommand } from "../../../tools/cli/dispatch.ts";
import { parseSeeds } from "../../../tools/cli/flags/seeds.ts";
import { podium } from "../../support/podium.ts";

const FLAGS = {
  jobs: { value: "N", short: "j", help: "" },
  param: { value: "PAIR", repeat: true, help: "" },
  "no-check": { help: "" },
};
const parse = (line: string) => new Arguments(["command", ...line.split(" ")], FLAGS);

describe("the command line", () => {
  it("reads flags in each usual spelling, and leaves positionals as text", () => {
    for (const jobs of ["--jobs 4", "--jobs=4", "-j 4", "-j4"]) assertEquals(parse(jobs).integer("jobs", 1, 9), 4);
    const args = parse("0001 --no-check 2 --param a=1 --param b=2");
    assertEquals([args.positionals, args.has("no-check"), args.texts("param")], [["0001", "2"], true, ["a=1", "b=2"]]);
  });

  it("says what is wrong with a flag", () => {
    const mistakes = {
      "--jbos 4": 'unknown flag "--jbos"; did you mean "--jobs"?',
      "--jobs": "--jobs needs a value",
      "--jobs --no-check": "--jobs needs a value",
      "--jobs 1 --jobs 2": "--jobs is given more than once",
      "--jobs 0x2": '--jobs is "0x2", expected an integer from 1 to 9',
      "--jobs 10": '--jobs is "10", expected an integer from 1 to 9',
      "--jobs -1": '--jobs is "-1", expected an integer from 1 to 9',
    };
    for (const [line, message] of Object.entries(mistakes)) {
      assertThrows(() => parse(line).integer("jobs", 1, 9), UsageError, message);
    }
  });

  it("reads lists of seeds", () => {
    assertEquals(parseSeeds("7,1-3,2"), [1, 2, 3, 7]);
    for (const list of ["3-1", "a", "1,", "1.5", "1-99999999999"]) assertThrows(() => parseSeeds(list), UsageError);
  });

  it("keeps control characters away from the terminal", () => {
    assertEquals(printable("a\x1b[2J\n\x9b\x7fé"), "a\\u001b[2J\\n\\u009b\\u007fé");
  });

  it("suggests a mistyped command or problem, exits with 2 and shows no stack", async () => {
    const refusal = (message: string) => ({ code: 2, stdout: "", stderr: `error: ${message}\n` });
    assertEquals(await podium(["jugde"]), refusal('unknown command "jugde"; did you mean "judge"?'));
    assertEquals(await podium(["solve", "slidr"]), refusal('unknown problem "slidr"; did you mean "slider"?'));
  });

  it("has help for every command, with examples whose flags exist", async () => {
    const overview = (await podium(["--help"])).stdout;
    for (const name of Object.keys(COMMANDS)) {
      assertStringIncludes(overview, `  ${name} `);
      const { examples, flags } = await loadCommand(name);
      assert(examples.length > 0, name);
      for (const example of examples) new Arguments(example.match(/"[^"]*"|'[^']*'|\S+/g)!, flags);
    }
    assertStringIncludes((await podium(["gen", "-h"])).stdout, "Examples:\n  podium gen ");
  });
});
