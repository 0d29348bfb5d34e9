/** Writes a program's functions in order, and says which of them to inline. */

/** A function in C++. */
export interface CppFunction {
  name: string;
  /** Whether it is from AssemblyScript's own library. */
  inLibrary: boolean;
  /** Its result type, name and parameters. */
  signature: string;
  statements: string[];
}

/**
 * Functions without a loop and with at most this many operations are always inlined. Left to itself, g++ uses up its
 * allowance for inlining on cold code, and then calls even the random number generator.
 */
const INLINED_OPERATIONS = 60;
const OPERATIONS_PER_CALL = 5;
const OPERATION = / [-+*/&|^<>?]+=? |\b(load|store|[gs]et_|goto)/g;
const LOOP = /^L\d+:/m;
const CALL = /\b\w+_\d+(?=\()/g;
/** Library functions that allocate are never inlined, to save the compiler's time; but these seldom do. */
const SELDOM_ALLOCATING = /^Array_(push|u?set)_/;
const DEEPEST_INDENT = 8;

function indented(statements: string[]): string {
  let depth = 1;
  return statements.map((statement) => {
    if (statement.startsWith("}")) depth--;
    const line = " ".repeat(Math.min(depth, DEEPEST_INDENT)) + statement;
    if (statement.endsWith("{")) depth++;
    return line;
  }).join("\n");
}

/**
 * The definitions, each after those it calls. Recursive functions and those in `declared` also get a declaration, and
 * are never forced inline.
 */
export function layOut(
  functions: CppFunction[],
  declared: string[],
): { declarations: string[]; definitions: string[] } {
  const byName = new Map(functions.map((one) => [one.name, one]));
  const early = new Set(declared);
  const allocating = new Set<string>();
  const entered = new Set<string>();
  /** What a call adds to its caller, for each function that is written already. */
  const costs = new Map<string, number>();
  const definitions: string[] = [];

  function write(name: string): number {
    const { inLibrary, signature, statements } = byName.get(name)!;
    if (entered.has(name)) {
      if (!costs.has(name)) early.add(name);
      return costs.get(name) ?? OPERATIONS_PER_CALL;
    }
    entered.add(name);
    const body = statements.join("\n");
    const callees = (body.match(CALL) ?? []).filter((callee) => byName.has(callee));
    const operations = callees.reduce((sum, callee) => sum + write(callee), body.match(OPERATION)?.length ?? 0);
    if (body.includes("grow_memory") || callees.some((callee) => allocating.has(callee))) allocating.add(name);
    const isApart = inLibrary && allocating.has(name) && !SELDOM_ALLOCATING.test(name);
    const isSmall = operations <= INLINED_OPERATIONS && !LOOP.test(body);
    const macro = early.has(name) ? "FUNCTION" : isApart ? "APART" : isSmall ? "SMALL" : "FUNCTION";
    costs.set(name, macro === "SMALL" ? operations : OPERATIONS_PER_CALL);
    definitions.push(`${macro}(${signature} {\n${indented(statements)}\n})`);
    return costs.get(name)!;
  }

  for (const { name } of functions) write(name);
  return { declarations: [...early].map((name) => `FUNCTION(${byName.get(name)!.signature};)`), definitions };
}
