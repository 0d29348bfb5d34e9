/** The settings that a contest's folder gets for editors. */
import { LIBRARY_LINK } from "../problem/library_link.ts";
import { INSPECTOR_PORT } from "./attached.ts";
import { type Files, SETTINGS } from "./scaffold.ts";

/** Puts a warning of `try` in the editor's list of problems. */
const WARNINGS = {
  owner: "podium",
  severity: "warning",
  fileLocation: ["autoDetect", "${workspaceFolder}"],
  pattern: { regexp: "^warning: (.+?):(\\d+): (.*)$", file: 1, line: 2, message: 3 },
};

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function task(label: string, command: string, flags: string[] = [], isDefault = false): object {
  return {
    label,
    type: "process",
    command: "podium",
    args: [command, "${file}", ...flags],
    group: { kind: "build", isDefault },
    presentation: { clear: true },
    problemMatcher: WARNINGS,
  };
}

function launch(name: string, flags: string[]): object {
  return {
    name,
    type: "node",
    request: "launch",
    runtimeExecutable: "podium",
    runtimeArgs: ["try", "${file}", "--debug", ...flags],
    attachSimplePort: INSPECTOR_PORT,
    // It first runs the samples, to find one that fails.
    timeout: 60_000,
    console: "integratedTerminal",
  };
}

const SAMPLE_FLAGS = ["--case", "${input:sample}"];
const INPUTS = [{ id: "sample", type: "promptString", description: "The sample's name or number", default: "1" }];

/** {@linkcode SETTINGS}, and what lets an editor offer the library's imports, and run or debug a sample with a key. */
export const ROUND_SETTINGS: Files = {
  ...SETTINGS,
  "tsconfig.json": json({
    compilerOptions: {
      target: "esnext",
      module: "preserve",
      moduleDetection: "force",
      allowImportingTsExtensions: true,
      noEmit: true,
      strict: true,
      noImplicitAny: false,
      paths: { "podium/*": [`./${LIBRARY_LINK}/*`] },
    },
    // Deno's language server too offers the imports of these folders only because they are listed here.
    include: ["**/*", ...["algorithms", "host", "kit", "search"].map((name) => `${LIBRARY_LINK}/${name}`)],
  }),
  ".vscode/tasks.json": json({
    version: "2.0.0",
    tasks: [
      task("Try", "try", [], true),
      task("Try one sample", "try", SAMPLE_FLAGS),
      task("Accept a sample's output", "try", [...SAMPLE_FLAGS, "--accept"]),
      task("Stress", "stress"),
      task("Submit", "submit"),
    ],
    inputs: INPUTS,
  }),
  ".vscode/launch.json": json({
    version: "0.2.0",
    configurations: [launch("Debug the first failing sample", []), launch("Debug one sample", SAMPLE_FLAGS)],
    inputs: INPUTS,
  }),
};
