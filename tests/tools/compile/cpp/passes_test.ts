import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { type Options, programIn, translated } from "./build.ts";

/** `n` is a number that no pass can know. */
const READ = 'const n = Number(require("fs").readFileSync(0, "utf8"));\n';

/** The first half of the C++ for some statements. */
async function cppOf(source: string, testing: Options["testing"] = {}) {
  return programIn(
    (await translated(READ + source, { testing: { verifies: true, isReadable: true, ...testing } })).code,
  );
}

function assertLacks(code: string, unwanted: RegExp) {
  assert(!unwanted.test(code), `expected no ${unwanted} in:\n${code}`);
}

/** Checks that the optimising passes take something out of a program's C++, and returns what they leave. */
async function assertRemoves(source: string, unwanted: RegExp) {
  assertMatch(await cppOf(source, { skipsPasses: true }), unwanted);
  const code = await cppOf(source);
  assertLacks(code, unwanted);
  return code;
}

describe("inlining", () => {
  it("makes a loop of a method and its callback", async () => {
    const code = await assertRemoves("console.log([n, 2].map((x) => x * n).join());", /Array_map/);
    assertMatch(code, /\bfor \(/);
  });

  it("leaves the user's named functions as they are", async () => {
    const code = await cppOf("function twice(x) { return 2 * x; } console.log(twice(n), twice(n + 1));");
    assertMatch(code, /twice\(double x\)/);
  });
});

describe("a recursion", () => {
  const source = (calls: string) => `function f(k) { if (k < 2) return k; return ${calls}; } console.log(f(n));`;

  it("has its first tests inlined if it branches", async () => {
    assertMatch(await cppOf(source("f(k - 1) + f(k - 2)")), /INLINE double f\(double k\) \{\n.*\n +return f_rest\(k\)/);
    assertLacks(await cppOf(source("f(k - 1) + k")), /f_rest/);
  });
});

describe("a captured variable", () => {
  it("is a global if its scope is entered once", async () => {
    const code = await cppOf("let total = n; function add() { total += n; } add(); add(); console.log(total);");
    assertMatch(code, /^double total;$/m);
  });

  it("is a local once its closure is inlined", async () => {
    const source = `function sum(a) { let total = 0; a.forEach((x) => total += x); return total; }
      console.log(sum([n, 1]), sum([2, n]));`;
    assertMatch(await assertRemoves(source, /->total/), /^ +double total = 0/m);
  });

  it("is on the heap if its closure outlives the call", async () => {
    const code = await cppOf(`function counter() { let count = n; return () => count++; }
      const counters = [];
      for (let i = 0; i < n; i++) counters.push(counter());
      for (const next of counters) console.log(next(), next());`);
    assertMatch(code, /->count\b/);
  });
});

describe("resolving", () => {
  it("gives each use of one name a variable of its own type", async () => {
    const code = await cppOf("let x = n / 3; console.log(x, x); x = `${n}!`; console.log(x, x);");
    assertLacks(code, /\bValue\b/);
    assertMatch(code, /double x\b[^]*String x_2\b/);
  });
});

describe("removing dead code", () => {
  it("drops the fields, parameters and values that nothing reads", async () => {
    const code = await cppOf(`function first(point, spareArgument) { return point.used; }
      const spareValue = Math.sqrt(n), points = [{ used: n, spareField: n * 2 }];
      console.log(first(points[0], n), first(points[0], spareValue));`);
    assertStringIncludes(code, "used");
    assertLacks(code, /spare|sqrt/);
  });

  it("keeps a value that nothing reads if its error is caught", async () => {
    assertMatch(await cppOf('try { BigInt(n / 3); } catch { console.log("fraction"); }'), /to_bigint[^]*fraction/);
  });
});

describe("simplifying", () => {
  it("makes an object whole in place of storing its fields one by one", async () => {
    const source = `class Point { constructor(public x: number, public y: number) {} }
      const points = [new Point(n, n + 1), new Point(n / 2, n)]; console.log(points[n].x, points[n].y);`;
    assertMatch(await assertRemoves(source, /(\.|->)x = /), /Point\{/);
  });

  it("takes a field straight from the literal that has it", async () => {
    await assertRemoves("console.log({ side: n + 1 }.side);", /(\.|->)side/);
  });

  it("divides whole numbers without a double", async () => {
    await assertRemoves("const a = n | 0; console.log(Math.floor(a / 3) & 7);", /3\.0|double\(/);
  });

  it("makes one branch of an optional chain with a default", async () => {
    const source = "const box = n ? { size: n } : undefined; console.log(box?.size ?? 0);";
    await assertRemoves(source, /Maybe<double>/);
  });

  it("adds a comparison in place of counting under it", async () => {
    const source = "let low = 0; for (let i = 0; i < 99; i++) if (Math.sin(i) < n) low++; console.log(low);";
    assertStringIncludes(await assertRemoves(source, /low\+\+/), "low += int(js::sin(");
  });

  it("works out a bigint that is written as a formula", async () => {
    assertStringIncludes(await cppOf("console.log(BigInt(n | 0) % (10n ** 9n + 7n));"), "% 1000000007LL");
  });

  it("reads a letter's code without a double", async () => {
    await assertRemoves("console.log(`${n}`.charCodeAt(n) & 1);", /NaN/);
  });

  it("prints neighbouring values with one call", async () => {
    assertEquals((await cppOf("console.log(n, n + 1, n + 2);")).match(/js::(print|display)\(/g)!.length, 1);
  });
});

describe("folding known results", () => {
  it("drops a branch that the ranges rule out, and no other", async () => {
    const source = 'const low = n & 15; if (low > 15) console.log("never"); if (low > 14) console.log("seldom");';
    assertStringIncludes(await assertRemoves(source, /never/), "seldom");
  });
});

describe("a counted loop", () => {
  const loop = (body: string) =>
    `const a = new Int32Array(n), b = new Int32Array(2 * n);
    for (let k = 0; k < n; k++) for (let i = 0; i < k; i++) { ${body} } console.log(a[0]);`;

  it("has its indices checked before it starts", async () => {
    assertMatch(
      await assertRemoves(loop("a[i] ^= b[i + k];"), /b\[i|b\.get/),
      /js::guess\(b\.has\([^]*for \(.*b\.item\(i/,
    );
  });

  it("may call a function that always returns", async () => {
    const call = (action: string) => loop(`a[i] ^= mixed(b[i + k]);`) + `function mixed(x) { ${action} return x * 3; }`;
    assertMatch(await cppOf(call("")), /b\.item\(i/);
    assertStringIncludes(await cppOf(call("if (n) process.exit();")), "b[i");
  });

  it("updates an item without a branch", async () => {
    const source = `const best = new Array(n).fill(Infinity);
      for (let k = 0; k < n; k++) for (let i = 0; i < n; i++) if (k - i < best[i]) best[i] = k - i;
      console.log(best.join());`;
    assertMatch(await assertRemoves(source, /best\.get/), /best\.put\(i, js::min\(best\.item\(i\)/);
  });

  it("keeps the checks that an early exit may spare", async () => {
    assertStringIncludes(await cppOf(loop("if (a[i]) break; a[i] ^= b[i + k];")), "b[i");
  });

  it("is a block copy if it only appends the items of a list", async () => {
    const source = "const a = Array.from({ length: n }, (_, i) => i); console.log(a.concat(a).join());";
    assertStringIncludes(await cppOf(source), ".push_all(");
  });

  it("is a block copy too if the items are lists of numbers", async () => {
    const source = `const a = Array.from({ length: n }, (_, i) => new Array(n).fill(i));
      console.log(a.concat(a)[n][1]);`;
    assertStringIncludes(await cppOf(source), ".push_all(");
  });
});

describe("removing bounds checks", () => {
  const loop = (test: string, body: string) =>
    `const a = Array.from({ length: n }, (_, i) => i); let sum = 0;
    for (let i = 0; ${test}; i++) { ${body} } console.log(sum);`;

  it("reads without a check below the length", async () => {
    assertStringIncludes(await assertRemoves(loop("i < a.length", "sum += a[i];"), /\ba\[i\]|a\.get/), "a.item(i)");
  });

  it("keeps the check one past the end, and after the array may have shrunk", async () => {
    for (const source of [loop("i <= a.length", "sum += a[i];"), loop("i < a.length", "a.pop(); sum += a[i];")]) {
      assertLacks(await cppOf(source), /a\.item\(i\)/);
    }
  });
});

describe("a key that is made of numbers", () => {
  const source = "const seen = new Set(); for (let i = 0; i < n; i++) seen.add(`${i & 7},${i % 5}`);";

  it("is packed into a number while only the set sees it", async () => {
    await assertRemoves(`${source} console.log(seen.size);`, /js::concat/);
  });

  it("takes no digits if it is joined from a list", async () => {
    const joined = "const seen = new Set(), a = []; while (a.length < n) a.push(n & 7), seen.add(a.join());";
    await assertRemoves(`${joined} console.log(seen.size);`, /\.join\(/);
  });

  it("stays text if the keys are read", async () => {
    assertMatch(await cppOf(`${source} for (const key of seen) console.log(key);`), /js::concat/);
  });
});

describe("an object that is changed", () => {
  const source = (ending: string) =>
    `const kept = [];
    function grow(box) { for (let i = 0; i < n; i++) box.size += i; }
    for (let i = 0; i < n; i++) { const box = { size: i }; grow(box); grow(box); console.log(box.size); ${ending} }
    for (const box of kept) grow(box), console.log(box.size);`;

  it("is on the heap only if it outlives its block", async () => {
    assertLacks(await cppOf(source("")), /js::make/);
    assertMatch(await cppOf(source("kept.push(box, box);")), /js::make/);
  });

  it("lies in the cells of a list that takes it over", async () => {
    const code = await cppOf(source("kept.push(box);"));
    assertStringIncludes(code, "InlineArray<Object*> kept");
    assertLacks(code, /js::make/);
  });
});

describe("the cells of a list", () => {
  const rows = "const rows = Array.from({ length: n }, () => []); rows[n >> 1].push(n / 3);";

  it("hold its rows, unless one is in use while the list grows", async () => {
    const source = (held: string) => `${rows} const first = rows[0]; rows.push([]); console.log(${held}[n]);`;
    assertStringIncludes(await cppOf(source("rows[1]")), "InlineArray<Array<double>> rows");
    assertStringIncludes(await cppOf(source("first")), " Array<Array<double>> rows");
  });

  it("are as small as its numbers", async () => {
    for (const [mask, type] of [[127, "int, js::SignedByte"], [255, "int, js::Byte"], [256, "int, short"]]) {
      const source = `const a = []; for (let i = 0; i < n; i++) a.push(i & ${mask}); console.log(a[n >> 1]);`;
      assertStringIncludes(await cppOf(source), `Array<${type}> a`);
    }
  });

  it("take two bytes for a letter", async () => {
    const source = (cell: string) => `const row = \`\${n}\`.split(""); row[n] = "${cell}"; console.log(row.join());`;
    assertStringIncludes(await cppOf(source("#")), "Array<String, js::Letter> row");
    assertStringIncludes(await cppOf(source("##")), "Array<String> row");
  });

  it("take two bytes for a letter that is a key, too", async () => {
    const source = "const seen = new Set(`${n}`.split('')); console.log(seen.size);";
    assertStringIncludes(await cppOf(source), "Table<String, Nullish, js::Letter>");
  });

  it("take 32 bits for a sum that the next statement reduces", async () => {
    const source = `const ways = new Array(n).fill(1);
      for (let i = 2; i < n; i++) { ways[i] += ways[i - 2]; ways[i] %= 998244353; } console.log(ways[n - 1]);`;
    assertStringIncludes(await cppOf(source), "Array<int> ways");
  });
});

describe("ranges", () => {
  it("give each number the narrowest type that holds it", async () => {
    const code = await cppOf(`const low = n & 15, wide = low * 2 ** 40, half = low / 2;
      console.log(low, low, wide, wide, half, half);`);
    for (const declared of ["int low", "i64 wide", "double half"]) assertStringIncludes(code, declared);
  });

  it("keep a bigint in a machine word if it is cut to one", async () => {
    const code = await cppOf(`let hash = 1n;
      for (let i = 0; i < n; i++) hash = BigInt.asUintN(64, hash * 6364136223846793005n + 1n);
      console.log(Number(hash >> 40n));`);
    assertMatch(code, /u64 hash/);
  });

  it("guess that a number is whole only if it is used as an integer", async () => {
    assertEquals((await translated(`${READ}console.log(n * n + 1);`)).guesses, {});
    assertMatch(await cppOf("console.log(n % 7);"), /js::whole/);
  });

  it("make no guess about a read that is tested as it is assigned", async () => {
    const source = "const queue = [n, 0.5]; let next; while ((next = queue.pop()) !== undefined) console.log(next);";
    assertEquals((await translated(READ + source)).guesses, {});
  });

  it("do not make a guess that has been withdrawn", async () => {
    const source = `${READ}console.log(n % 7);`;
    const withdrawn = new Set(Object.values((await translated(source)).guesses).flat());
    assert(withdrawn.size > 0);
    assertEquals((await translated(source, { withdrawn })).guesses, {});
  });
});

describe("a copy through JSON", () => {
  it("needs no text, though an item may be missing", async () => {
    const source = "const rows = [[1], [[2][n]]]; console.log(JSON.parse(JSON.stringify(rows))[1][0] + 1);";
    assertLacks(await cppOf(source), /Parser|Serializer/);
  });
});

describe("blaming a refusal", () => {
  it("names the user's line that leads into the prelude", async () => {
    const source = 'const { readFileSync } = require("fs");\n\nconsole.log(readFileSync("input.txt", "utf8"));';
    assertMatch(await translated(source).catch(({ message }) => message), /main\.ts:3: a file is read/);
  });
});
