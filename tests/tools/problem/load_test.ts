import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../tools/base/errors.ts";
import { loadProblem } from "../../../tools/problem/load.ts";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";

const RULES = `export const readCase = (input) => input.int("N", 1, 9);
export const start = () => ({ sum: 0 });
export function* readMoves(answer) { yield answer.int("the number", 0, 99); }
export function play(state, move) { state.sum += move; }
export const score = (state) => state.sum;
`;
const definition = (more = "") =>
  `import * as rules from "./rules.ts";
export default { goal: "maximize", limits: { seconds: 20, megabytes: 500 }, rules, ${more} };`;
const PROBLEM = { "problem.ts": definition(), "rules.ts": RULES, "a.in": "1", "a.out": "4" };

async function refusal(files: Record<string, string>) {
  using folder = scratch(files);
  const error = await assertRejects(async () => await loadProblem(folder.path), UsageError);
  return error.message.replaceAll(`${folder.path}/`, "");
}

describe("a problem.json", () => {
  for (
    const [what, text, message] of [
      ["a mistyped key", '{"kind": "expected", "tolerence": 1}', 'unknown key "tolerence"; did you mean "tolerance"?'],
      ["a mistyped key in limits", '{"kind": "expected", "limits": {"second": 1}}', 'did you mean "seconds"?'],
      ["a key of another kind", '{"kind": "expected", "checker": "c"}', 'unknown key "checker"; expected kind, goal'],
      ["a mistyped kind", '{"kind": "topcodr"}', 'unknown kind "topcodr"; did you mean "topcoder"?'],
      ["a kind in capitals", '{"kind": "EXPECTED"}', 'did you mean "expected"?'],
      ["an empty kind", '{"kind": ""}', 'unknown kind ""; expected ahc'],
      ["a mistyped key for the kind", '{"knid": "ahc"}', 'did you mean "kind"?'],
      ["no kind", "{}", "kind is missing, expected ahc, topcoder, testlib, expected"],
      ["no goal", '{"kind": "ahc", "vis": "v"}', 'goal is missing, expected "minimize" or "maximize"'],
      ["no program", '{"kind": "testlib"}', "checker is missing, expected a path"],
      ["an empty command", '{"kind": "topcoder", "tester": []}', "tester is [], expected a program's path"],
      ["a limit in quotes", '{"kind": "expected", "limits": {"seconds": "2"}}', 'limits.seconds is "2", expected'],
      ["limits that are null", '{"kind": "expected", "limits": null}', "limits is null, expected an object"],
      ["a bare solver", '{"kind": "expected", "solvers": "a.ts"}', 'solvers is "a.ts", expected entry files by name'],
      ["a list for limits", '{"kind": "expected", "limits": []}', "limits is [], expected an object with seconds"],
      ["a solver that is no path", '{"kind": "expected", "solvers": {"a": 1}}', "solvers.a is 1, expected the path"],
      ["a key that every object inherits", '{"kind": "expected", "toString": 1}', 'unknown key "toString"'],
      ["a mistyped way to compare", '{"kind": "expected", "compare": "line"}', 'did you mean "lines"?'],
      ["a tolerance for lines", '{"kind": "expected", "compare": "lines", "tolerance": 0}', "; expected tokens"],
      ["broken syntax", '{\n"kind" "ahc"}', ":2: not valid JSON: colon expected"],
    ]
  ) {
    it(`with ${what} is refused by name`, async () => {
      const refused = await refusal({ "problem.json": text });
      assertEquals([refused.startsWith("problem.json:"), refused.includes(message)], [true, true], refused);
    });
  }

  it("may have comments and a byte-order mark, and gets the usual limits", async () => {
    using folder = scratch({ "problem.json": '\ufeff{\r\n// mine\r\n"kind": "expected", "limits": {"seconds": 5},}' });
    assertEquals((await loadProblem(folder.path)).limits, { seconds: 5, megabytes: 1024 });
    assertEquals((await loadProblem(folder.join("problem.json"))).folder, folder.path);
  });
});

describe("a problem.ts", () => {
  for (
    const [what, files, message] of [
      [
        "a missing export",
        { "rules.ts": RULES.replace("export const score", "const x") },
        /^problem.ts: rules.score is missing/,
      ],
      [
        "a missing limit",
        { "problem.ts": definition().replace("seconds: 20,", "") },
        /limits.seconds is missing, exp.* 0$/,
      ],
      ["no rules", { "problem.ts": definition().replace("rules, ", "") }, /rules is missing, expected the exports/],
      ["no default export", { "problem.ts": "" }, /^problem.ts: the default export is missing/],
      ["a mistyped key", { "problem.ts": definition("solver: {}") }, /^problem.ts: .* did you mean "solvers"/],
      ["a generator that is no function", { "problem.ts": definition("generate: 1") }, /generate is 1, expected a f/],
      ["a syntax error", { "rules.ts": `${RULES}const = 1;` }, /^rules.ts:6: .*(Unexpected|Expected)/],
      ["a missing file", { "rules.ts": `\nimport "./gone.ts";` }, /^rules.ts:2: .*"gone.ts"/],
      ["an unknown package", { "rules.ts": `\nimport "left-pad";` }, /^rules.ts:2: .*"left-pad"/],
      [
        "a name that a module lacks",
        { "rules.ts": `\nimport { Fawlt } from "podium/problem.ts"; Fawlt;` },
        /^rules.ts:2: .*Fawlt/,
      ],
      ["a crash as it loads", { "rules.ts": `\nthrow new Error("oh no");` }, /^rules.ts:2: oh no$/],
      ["a problem.json beside it", { "problem.json": "{}" }, /found both problem.ts and problem.json/],
    ] as const
  ) {
    it(`with ${what} is refused by name`, async () => assertMatch(await refusal({ ...PROBLEM, ...files }), message));
  }

  it("is reported missing from a folder that has none", async () => {
    assertMatch(await refusal({}), /problem.ts or problem.json is missing/);
  });
});

describe("a user's own import map", () => {
  const mapped = (bonus: number) => ({
    ...PROBLEM,
    "deno.json": JSON.stringify({
      imports: {
        "podium/": "/nowhere/",
        "words": "npm:fastest-levenshtein@1.0.16",
        "mine/": "../shared/",
        "bonus": "./b.ts",
      },
    }),
    "b.ts": `export default ${bonus};`,
    "problem.ts": definition('solvers: { main: "solver.ts" }'),
    "rules.ts": `import { distance } from "words"; import { ten } from "mine/ten.ts"; import bonus from "bonus";
      import "podium/problem.ts";
      ${RULES.replace("=> state.sum", '=> state.sum + ten + bonus + distance("a", "bc")')}`,
    "solver.ts":
      'import { ten } from "mine/ten.ts"; import { distance } from "words"; console.log(ten + distance("", "a"));',
  });
  const under = (folder: string, files: Record<string, string>) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const files = { ...under("a b", mapped(100)), ...under("c", mapped(200)), "shared/ten.ts": "export const ten = 10;" };

  it("serves the rules and the solver, with stdin and the exit code passed on", async () => {
    using folder = scratch(files);
    const { code, stdout, stderr } = await podium(["solve", "./a b"], { cwd: folder.path, stdin: "1\n" });
    assertEquals([code, stdout], [0, "11\n"], stderr);
    assertMatch(stderr, /^score 123 /);
    assertEquals((await podium(["solve", "./a b"], { cwd: folder.path, stdin: "10\n" })).code, 2);
  });

  it("applies to its own folder when two problems are judged together", async () => {
    using folder = scratch(files);
    const { stdout } = await podium(["judge", ".", "--json"], { cwd: folder.path });
    assertEquals(JSON.parse(stdout).cases.map(({ score }: { score: number }) => score), [116, 216]);
  });

  it("is named when it is broken", async () => {
    assertMatch(await refusal({ ...PROBLEM, "deno.json": "{,}" }), /^deno.json:1: not valid JSON/);
    assertMatch(
      await refusal({ ...PROBLEM, "deno.json": '{"imports": {"a": 1}}' }),
      /^deno.json: imports\["a"\] must be/,
    );
  });
});
