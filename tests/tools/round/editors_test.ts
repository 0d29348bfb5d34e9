import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import ts from "typescript";
import { Arguments } from "../../../tools/cli/arguments.ts";
import { loadCommand } from "../../../tools/cli/dispatch.ts";
import { ROUND_SETTINGS } from "../../../tools/round/editors.ts";
import { writeMissing } from "../../../tools/round/scaffold.ts";
import { scratch } from "../../support/scratch.ts";

describe("a contest's settings for editors", () => {
  it("let TypeScript resolve the library, and know the parts that are not imported yet", () => {
    using folder = scratch();
    writeMissing(folder.path, ROUND_SETTINGS);
    const config = ts.parseJsonConfigFileContent(JSON.parse(folder.read("tsconfig.json")), ts.sys, folder.path);
    const { resolvedModule } = ts.resolveModuleName(
      "podium/algorithms/dsu.ts",
      folder.join("A/a.ts"),
      config.options,
      ts.sys,
    );
    assertEquals([config.errors, config.fileNames.includes(resolvedModule!.resolvedFileName)], [[], true]);
  });

  it("start commands with flags that they have", async () => {
    const { tasks } = JSON.parse(ROUND_SETTINGS[".vscode/tasks.json"]);
    const { configurations } = JSON.parse(ROUND_SETTINGS[".vscode/launch.json"]);
    for (const { args, runtimeArgs } of [...tasks, ...configurations]) {
      const [name, ...rest] = args ?? runtimeArgs;
      assertEquals(new Arguments([name, ...rest], (await loadCommand(name)).flags).positionals, ["${file}"]);
    }
  });
});
