/** Node's own stack holds some ten thousand calls. Where the judge gives no larger one, a bundle makes its own. */
import type { AnyNode, Program } from "acorn";
import { fullAncestor } from "acorn-walk";

/** Windows counts all of it as used, so it is a quarter of the usual memory limit and no more. */
const USUAL_MEGABYTES = 64;
const DIRECTIVE = /^\s*\/\/ podium: stack (\d+)\b/m;
/** A program that sees to its own threads or stack, or that does what only the main thread may. */
const NEEDS_MAIN_THREAD = /["'`](node:)?(worker_threads|child_process|cluster)["'`]|\bchdir\(|["'`]SIG[A-Z]+["'`]/;
const BUILT_IN_METHODS = new Set(
  [Array.prototype, Map.prototype, Set.prototype, String.prototype, Math, console].flatMap(Object.getOwnPropertyNames),
);

/** A thread's own streams go through the main thread, and would hold back an interactive solution's output. */
const STREAMS = `function () {
    const fs = require("fs"), { Readable, Writable } = require("stream");
    const patiently = (call) => {
      for (;;) {
        try {
          return call();
        } catch (error) {
          if (error.code === "EOF") return 0;
          if (error.code !== "EAGAIN") throw error;
        }
      }
    };
    const output = (fd) => new Writable({
      write(bytes, _, done) {
        for (let sent = 0; sent < bytes.length;) sent += patiently(() => fs.writeSync(fd, bytes, sent));
        done();
      },
    });
    const input = new Readable({
      // Only once the program has dealt with what it has, since reading blocks.
      read: function fill() {
        setImmediate(() => {
          if (input.destroyed) return;
          if (input.readableFlowing === false && !input.listenerCount("readable")) return input.once("resume", fill);
          const bytes = Buffer.allocUnsafe(65536), count = patiently(() => fs.readSync(0, bytes));
          input.push(count ? bytes.subarray(0, count) : null);
        });
      },
    });
    Object.entries({ stdin: input, stdout: output(1), stderr: output(2) }).forEach(([name, stream], fd) => {
      Object.defineProperty(process, name, { value: Object.assign(stream, { fd }) });
    });
  }`;

function nameOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "MemberExpression") return `.${nameOf(node.property)}`;
  return node?.type === "Identifier" || node?.type === "PrivateIdentifier" ? node.name : undefined;
}

/** The names by which a function is called: `name`, or `.name` for a method. */
function namesOf(node: AnyNode, parent: AnyNode | undefined): (string | undefined)[] {
  if (!parent || !/Function/.test(node.type)) return [];
  const held = "key" in parent ? `.${nameOf(parent.key)}` : "left" in parent ? nameOf(parent.left) : undefined;
  return ["id" in node ? nameOf(node.id) : undefined, parent.type === "VariableDeclarator" ? nameOf(parent.id) : held];
}

/** Whether some function may lead back to itself. It goes by names alone, and so may say yes in vain. */
function isRecursive(program: Program): boolean {
  const uses = new Map<string, Set<string>>();
  fullAncestor(program, (node, _, ancestors) => {
    const [used, parent] = [nameOf(node as AnyNode), ancestors.at(-2) as AnyNode];
    if (
      !used || (parent.type === "FunctionDeclaration" || parent.type === "FunctionExpression") && parent.id === node
    ) return;
    if (node.type === "MemberExpression") {
      // `push(x) { this.items.push(x); }` does not call itself.
      const isBuiltIn = BUILT_IN_METHODS.has(used.slice(1)) && node.object.type !== "ThisExpression";
      if (isBuiltIn || parent.type !== "CallExpression" || parent.callee !== node) return;
    }
    for (const user of ancestors.flatMap((one, i) => namesOf(one as AnyNode, ancestors[i - 1] as AnyNode))) {
      if (user) uses.set(user, (uses.get(user) ?? new Set()).add(used));
    }
  });
  const finished = new Map<string, boolean>();
  const leadsBack = (name: string): boolean => {
    if (finished.has(name)) return !finished.get(name);
    finished.set(name, false);
    const found = [...uses.get(name) ?? []].some(leadsBack);
    finished.set(name, true);
    return found;
  };
  return [...uses.keys()].some(leadsBack);
}

/** The megabytes of stack that the linked `code` should make: what its `entry` asks for, or the usual if it recurses. */
export function stackFor(entry: string, code: string, program: Program): number {
  const asked = DIRECTIVE.exec(entry)?.[1];
  if (asked !== undefined) return Number(asked);
  return !NEEDS_MAIN_THREAD.test(code) && isRecursive(program) ? USUAL_MEGABYTES : 0;
}

/** `script`, run in a thread with a stack of this size. Deno, Bun and a Node that was given a stack run it as it is. */
export function inThread(script: string, megabytes: number): string {
  return `// Node's stack is small, so the program below runs in a thread that has ${megabytes} MB.
(function (program) {
  if (process.versions.deno || process.versions.bun || /stack.size/.test(process.execArgv)) return program();
  const streams = ${STREAMS};
  const { Worker } = typeof require === "function" ? require("worker_threads") : process.getBuiltinModule("worker_threads");
  const code = \`process.argv = \${JSON.stringify(process.argv)}; (\${streams})(); (\${program})();\`;
  new Worker(code, { eval: true, stdout: true, stderr: true, resourceLimits: { stackSizeMb: ${megabytes} } })
    .on("exit", (status) => process.exitCode = status);
})(function () {
${script}});
`;
}
