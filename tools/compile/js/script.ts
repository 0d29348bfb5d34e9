/** Makes of esbuild's module a script that runs under any file name, in Node, Deno and Bun alike. */
import type { AnyNode, ImportDeclaration, Program } from "acorn";
import { recursive, simple } from "acorn-walk";
import MagicString from "magic-string";

const CONSTANT = /^(export\s+)?(default\s+)?(const\b(?!\s+enum\b)|(abstract\s+)?class\b)/;

/** As a module a script has no `require`, and as CommonJS no `import`. */
const LOAD_BUILT_IN = `typeof require === "function" ? require : process.getBuiltinModule`;
const LOAD_PACKAGE = `${LOAD_BUILT_IN}("module").createRequire(process.argv[1])`;

function asRequire({ specifiers, source }: ImportDeclaration, code: string): string[] {
  const module = `require(${source.raw})`;
  const named: string[] = [];
  const whole: string[] = [];
  for (const specifier of specifiers) {
    const text = code.slice(specifier.start, specifier.end);
    if (specifier.type === "ImportSpecifier" && !text.startsWith("default ")) named.push(text.replace(" as ", ": "));
    else whole.push(specifier.local.name);
  }
  return [...whole, ...named.length > 0 ? [`{ ${named.join(", ")} }`] : []].map((names) =>
    `const ${names} = ${module};`
  );
}

/** Whether a statement is what is left of `if (import.meta.main)` in a library, and can go without a trace. */
export function isDead(node: AnyNode, code: string): boolean {
  return node.type === "IfStatement" && node.test.type === "Literal" && node.test.value === false && !node.alternate &&
    !/\bvar\b/.test(code.slice(node.start, node.end));
}

function hasTopLevelAwait(program: Program): boolean {
  let found = false;
  recursive(program, undefined, {
    Function(): void {},
    AwaitExpression: () => found = true,
    ForOfStatement(loop, state, visit): void {
      found ||= loop.await;
      for (const part of [loop.left, loop.right, loop.body]) visit(part, state);
    },
  });
  return found;
}

/** Whether a statement is esbuild's `__require`, which stands for a `require` that a module does not have. */
function isRequireShim(node: AnyNode, code: string): boolean {
  return code.startsWith("var __require = /* @__PURE__ */", node.start);
}

/** How to write a script. */
export interface ScriptOptions {
  /** The user's own text from the place that a node came from. */
  sourceAt(node: AnyNode): string;
  /** Statements that run first. */
  polyfills: string[];
  strict: boolean;
  hasBuiltIns: boolean;
  /** Whether it imports packages that the judge supplies. */
  hasPackages: boolean;
}

/** `code`, of which `program` is the syntax tree, as a script. */
export function asScript(
  code: string,
  program: Program,
  { sourceAt, polyfills, strict, hasBuiltIns, hasPackages }: ScriptOptions,
): string {
  const edited = new MagicString(code);
  const loads: string[] = [];
  const hasShim = hasBuiltIns && program.body.some((statement) => isRequireShim(statement, code));
  for (const statement of program.body) {
    if (statement.type === "ImportDeclaration") {
      loads.push(...asRequire(statement, code));
      edited.remove(statement.start, statement.end + 1);
    } else if (isDead(statement, code) || (hasShim && isRequireShim(statement, code))) {
      edited.remove(statement.start, statement.end + 1);
      continue;
    } else if (statement.type === "VariableDeclaration" && statement.kind === "var") {
      // esbuild makes `var` of every top-level constant, and V8 then reads it from memory in each turn of a hot loop.
      if (statement.declarations.every(({ init }) => init) && CONSTANT.test(sourceAt(statement))) {
        edited.update(statement.start, statement.start + "var".length, "const");
      }
    }
    if (!hasShim) continue;
    simple(statement, {
      Identifier({ name, start, end }): void {
        if (name === "__require") edited.update(start, end, "require");
      },
    });
  }
  return [
    // In a scope of their own, where the program's names cannot hide the globals that they use.
    ...polyfills.length > 0 ? ["(function (require) {", ...polyfills, `})(${LOAD_BUILT_IN});\n`] : [],
    `(${hasTopLevelAwait(program) ? "async " : ""}function (${hasBuiltIns ? "require" : ""}) {`,
    ...strict ? [`"use strict";`] : [],
    ...loads,
    "",
    edited.toString().trim(),
    `})(${hasPackages ? LOAD_PACKAGE : hasBuiltIns ? LOAD_BUILT_IN : ""});\n`,
  ].join("\n");
}
