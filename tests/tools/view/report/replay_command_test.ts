import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import command from "../../../../tools/cli/commands/view.ts";
import { Arguments } from "../../../../tools/cli/arguments.ts";
import { replayCommand } from "../../../../tools/view/report/replay_command.ts";

describe("replayCommand", () => {
  it("gets any name through a shell and the command line unchanged", () => {
    for (const name of ["0007", "two words", "it's", "$(echo no); `echo no` *", "-1", "--svg", "é\n\\"]) {
      const { stdout } = new Deno.Command("sh", { args: ["-c", replayCommand("printf '%s\\0'", 3, name)] })
        .outputSync();
      const args = new Arguments(new TextDecoder().decode(stdout).split("\0").slice(0, -1), command.flags);
      assertEquals([args.text("run"), args.text("case"), args.positionals], ["3", name, []]);
    }
  });
});
