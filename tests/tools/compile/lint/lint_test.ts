import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Lint } from "../../../../tools/compile/lint/lint.ts";
import { scratch } from "../../../support/scratch.ts";
import { marked, MARKS } from "./marks.ts";

const INPUT = `const [n, k, x, y, ...a] = require("fs").readFileSync(0, "utf8").split(/\\s+/).map(Number);
  const MOD = 1e9 + 7; const table = new Array(n + 1).fill(1);`;

/** Each of `lines` is a block of its own. One that draws a warning ends in `//!` and a part of the message. */
function check(lines: string, largestInput = 10, name = "a.ts") {
  const source = `${INPUT}\n${lines.replace(/^ *(.+?)( \/\/.*)?$/gm, "{ $1 }$2")}`;
  using folder = scratch({ [name]: source });
  const warnings = new Lint(folder.join(name)).ofSource(largestInput).map(({ line, message }) => ({ line, message }));
  assertEquals(marked(source, warnings), source.match(MARKS) ?? []);
}

describe("overflow, from the source alone", () => {
  it("is found in a product that is taken modulo a large number, however it gets there", () => {
    check(`console.log(x * y % 998244353); //! write mulMod(x, y, 998244353)
      let r = 1; for (const v of a) { r *= v; r %= MOD; } //! mulMod(r, v, MOD)
      const mul = (p, q) => p * q; console.log(mul(x % MOD, y % MOD) % MOD); //! mulMod(p, q, MOD)
      function pow(b, e, m) { let r = 1; for (; e; e >>= 1, b = b * b % m) r += b; return r; } pow(x, y, k); //! b, b, m
      class M { v = 0; times(o) { this.v = (this.v * o.v + 1) % MOD; } } new M().times(new M()); //! this.v, o.v
      let f = 1; for (let i = 1; i <= n; i++) f *= i; console.log(f % MOD); //! mulMod(f, i, MOD)
      console.log(a.reduce((p, q) => p * q % MOD, 1)); //! mulMod(p, q, MOD)
      console.log(3 ** n % MOD); //! powMod(3, n, MOD)
      console.log(BigInt(x * y) % 998244353n); //! product
      let h = 0; for (const c of a) h = (h * 911382323 + c) % MOD; //! mulMod(h, 911382323, MOD)`);
  });

  it("is found in a product that is printed, if residues or the samples make it large", () => {
    check(`const r = x % MOD, out = []; out.push(r * r); console.log(out.join(" ")); //! write BigInt(r) * BigInt(r)`);
    check("console.log(`${x * (x + 1) / 2}`); //! BigInt(x) * BigInt(x + 1)\n console.log(x * n, x * y > 5);", 1e9);
  });

  it("is found in a shift by 32 or more", () => {
    check(`console.log(1 << 40); //! write 2 ** 40
      for (let i = 0; i < 60; i++) if (x >> i & 1) console.log(i); //! shifted by 59, and has only 32 bits to shift; write BigInt(x) >> BigInt(i)
      const bit = (i) => 1 << i; for (let i = 40; i >= 0; i--) bit(i); //! by 40
      for (let i = 0; i < 32; i++) console.log(x >> i, 1n << 40n, 1 << n);
      for (let i = 0; i < 64; i++) console.log(i < 32 ? x >> i : y >> i - 32);`);
  });

  it("is not found where the numbers are small, exact or random", () => {
    check(`let r = 1; for (let i = 1; i <= n; i++) r = r * i % MOD * 2 % MOD * a.length % MOD * n % MOD;
      console.log(x * y % 2, x * y % 10007 * 0.5, 10 ** 18, 2 ** n);
      const big = BigInt(x); const square = (v) => v * v % 998244353n; square(big);
      const mul = (p, q) => ((p >> 16) * q % MOD * 65536 + (p & 65535) * q) % MOD; mul(mul(x, y), x);
      let state = 1; state = (state * 1103515245 + 12345) % 2147483648;
      let seed = 1; seed = seed * 987654321 % 2147483647;
      function unused(p, q) { return p * q % MOD; }
      const d = table.map(() => 1e18); d[0] = 5; console.log(d[k] * 2);
      console.log(x * y % MOD); // podium: ignore`);
  });
});

describe("a type error that would throw", () => {
  it("is found where a bigint meets a number, with or without annotations", () => {
    check(`let answer = 1n; if (n > 99) console.log(answer * n); //! write BigInt(n)
      const twice = (v) => v * 2; twice(BigInt(x)); //! write 2n
      let sum = 0; for (const v of a) sum += BigInt(v); //! make sum a bigint
      console.log(table[0] + 1n); //! BigInt(table[0])
      Math.max(1n, 2n); //! Math.max throws
      a.map(BigInt).sort((p, q) => p - q); //! comparator
      console.log(1n < n, "a" + 1n, Number(1n) + n, [1n, 2][1] > 0);
      let v = 0; v = BigInt(v); console.log(v * 2n);
      const dp = new Array(n).fill(0); const fill = (row) => row[0] = 1n; fill(dp); console.log(dp[0] + 1n);
      const pair: [number, bigint] = [1, 2n]; console.log(pair[0] + 1, pair[1] + 1n);`);
  });

  it("is found in an unknown name or method, and not in what a script may get away with", () => {
    const lines = `const answer = 1; console.log(anwser); //! unknown name "anwser"; did you mean "answer"?
      a.push_back(1); //! unknown method "push_back"
      class Set2 { unite() { this.extra = 1; } } new Set2().unit(); //! did you mean "unite"?
      new Map().size(); //! size is not a method
      const fixed = 1; fixed++; //! is a constant
      missing += 1; //! unknown name
      total = 0; total++; for ([index] of [a]) print(index, __dirname, process.argv, Buffer, typeof window);
      Array.prototype.sum = function () { return 0; }; a.sum();
      let line = "1 2"; line = line.split(" "); line.map(Number);
      const o = {}; o.f = () => 1; o.f(); outer: for (const { p: q } of []) break outer;`;
    for (const name of ["a.ts", "a.js"]) check(lines, 10, name);
  });
});
