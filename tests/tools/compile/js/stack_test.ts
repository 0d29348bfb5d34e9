import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { toJavaScript } from "../../../../tools/compile/js/javascript.ts";
import { needs, pathOf } from "../../../support/needs.ts";
import { outputOf } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";

const DEPTH = "function depth(n: number): number { return n && 1 + depth(n - 1); }";

async function bundled(contents: string, minify = false) {
  const folder = scratch();
  const { code, stack } = await toJavaScript({ contents, folder: folder.path }, { platform: "codeforces", minify });
  folder.write("a.js", code);
  return { ...folder, stack, argv: [pathOf("node-15.8.0")!, folder.join("a.js")] };
}

describe("a bundle for a judge with a small stack", () => {
  it("makes its own only if it may recurse, or asks for one", async () => {
    const programs: [string, number][] = [
      ["const a = (n) => n && b(n); function b(n) { return a(n - 1); } console.log(a(1));", 64],
      ["class T { walk(v) { v.next?.walk(v); } } new T().walk({});", 64],
      ["const go = (self, n) => n && self(self, n - 1); console.log(go(go, 1));", 64],
      ["const memo = (f) => (n) => f(n); const g = memo((n) => n && g(n - 1)); console.log(g(1));", 64],
      ["class L { constructor(n) { this.next = n && new L(n - 1); } } new L(1);", 64],
      ["class N { add(x) { if (this.next) this.next.add(x); else this.next = new N(); } } new N().add(1);", 64],
      ["function first(test) { return test(1); } console.log(first((n) => n > 0));", 0],
      ["class S { items = []; push(x) { this.items.push(x); } } function f() { new S().push(1); } f(); f();", 0],
      [`// podium: stack 0\n${DEPTH} console.log(depth(1));`, 0],
      ["// podium: stack 200\nconsole.log(1);", 200],
    ];
    await Promise.all(programs.map(async ([source, expected]) => {
      using bundle = await bundled(source);
      assertEquals(bundle.stack, expected, source);
    }));
  });

  it(...needs(["node-15.8.0"], "recurses 200,000 deep, and keeps its output, exit code and errors", async () => {
    using bundle = await bundled(
      `${DEPTH} let text = "";
      process.stdin.on("data", (data) => text += data).on("end", () => {
        console.log(depth(Number(text)), "x".repeat(300000).at(-1)); console.log("y".repeat(300000));
        if (text === "1") throw new Error("mine");
        process.exit(3);
      });`,
      true,
    );
    assertEquals(await run(bundle.argv, "200000\r\n"), {
      code: 3,
      stdout: `200000 x\n${"y".repeat(300000)}\n`,
      stderr: "",
    });
    const { code, stderr } = await run(bundle.argv, "1");
    assertEquals(code, 1);
    assertStringIncludes(stderr, "Error: mine");
  }));

  it(
    ...needs(
      ["node-15.8.0"],
      "starts over with a larger stack, on the same input, and prints nothing twice",
      async () => {
        const walk =
          "function walk(n) { let depth = 0; [n].forEach((m) => depth = m && 1 + walk(m - 1)); return depth; }";
        const programs = [
          `const [n] = require("fs").readFileSync("/dev/stdin", "utf8").split("\\n"); console.log("go"); console.log(walk(+n));`,
          `import { Reader } from "podium/kit/reader.ts"; process.stdout.write("go\\n"); console.log(walk(new Reader().int()));`,
          `console.log("go"); require("readline").createInterface(process.stdin).on("line", async (n) => console.log(walk(+n)));`,
        ];
        for (const [i, program] of programs.entries()) {
          const n = i === 0 ? 400_000 : 200_000;
          using bundle = await bundled(`${walk} ${program}`);
          assertEquals(await run(bundle.argv, `${n}\r\n`), { code: 0, stdout: `go\n${n}\n`, stderr: "" });
        }
      },
    ),
  );

  it(...needs(["node-15.8.0"], "answers a line at once, and ends while its input is still open", async () => {
    using bundle = await bundled(`${DEPTH} const lines = require("readline").createInterface({ input: process.stdin });
      (async () => { for await (const line of lines) { console.log(depth(Number(line))); break; } lines.close(); })();`);
    const [node, ...args] = bundle.argv;
    const child = new Deno.Command(node, { args, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
    const writer = child.stdin.getWriter();
    await writer.write(new TextEncoder().encode("50000\n"));
    assertEquals(await outputOf(child), { code: 0, stdout: "50000\n", stderr: "" });
    await writer.close().catch(() => {});
  }));
});
