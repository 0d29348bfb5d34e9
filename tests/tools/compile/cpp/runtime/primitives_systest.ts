import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../../support/needs.ts";
import { run } from "../../../bundle/run.ts";
import { buildDriver } from "./driver.ts";

type Case = [operands: unknown[], expected: () => unknown];

let driver: ReturnType<typeof buildDriver> | undefined;

async function buildOnce() {
  const built = await buildDriver("primitives", { COLLECTS: true, BARRIERS: true, CATCHES: true, CHECK_INDEX: true });
  addEventListener("unload", built[Symbol.dispose]);
  return built;
}

/** Checks that the runtime gives what Deno does, or throws with the same message. */
async function assertAnswers(cases: Case[]) {
  const { binary } = await (driver ??= buildOnce());
  const lines = cases.map(([operands]) => [...operands, ""].join("\t").replaceAll("\n", "¶"));
  const { stdout, stderr } = await run([binary], `${lines.join("\n")}\n`);
  const answers = stdout.split("\n");
  const wrong = cases.flatMap(([, expected], i) => {
    let wanted;
    try {
      wanted = String(expected());
    } catch (error) {
      wanted = (error as Error).message;
    }
    return wanted === answers[i] ? [] : [[lines[i], wanted, answers[i]].map((text) => text?.slice(0, 150))];
  });
  assertEquals([stderr, ...wrong.slice(0, 10)], [""]);
}

let state = 1;
const below = (limit: number) => Math.floor((state = state * 48271 % 2147483647) / 2147483647 * limit);
const pick = <T>(items: ArrayLike<T>) => items[below(items.length)];
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

/** A bigint with runs of zeros and of ones, which make carries and wrong trial quotients. */
function bigint(limbs: number) {
  const limb = () =>
    pick(["0".repeat(16), "f".repeat(16), "8".padEnd(16, "0"), times(16, () => below(16).toString(16)).join("")]);
  return (BigInt(`0x0${times(limbs, limb).join("")}`) >> BigInt(pick([0, below(64)]))) * pick([1n, -1n]);
}

function arithmetic(a: bigint, b: bigint): Case[] {
  const operations = {
    "+": () => a + b,
    "-": () => a - b,
    "*": () => a * b,
    "square": () => a * a,
    "/": () => a / b,
    "%": () => a % b,
    "&": () => a & b,
    "|": () => a | b,
    "^": () => a ^ b,
  };
  return Object.entries(operations).map(([name, f]) => [["bigint", a, b, name], () => f().toString(16)]);
}

function search(source: string, flags: string, text: string, from = 0): Case {
  return [["search", source, flags, text, from], () => {
    new RegExp(source, flags);
    const pattern = Object.assign(new RegExp(source, `${flags}dg`), { lastIndex: from });
    const names = ["", ...[...source.matchAll(/\((?!\?)|\(\?<(\w+)>/g)].map(([, name]) => name ?? "")];
    return pattern.exec(text)?.indices?.map(([start, end] = [-1, -1], i) => `${names[i]}${start}:${end} `).join("") ??
      null;
  }];
}

describe("the runtime's primitives", () => {
  it(...needs(["g++"], "write and round numbers as Deno does", async () => {
    const numbers = [
      ...[0, 0.5, -0.5, 2.5, 1.005, 0.49999999999999994, 1e21, 1e-7, 5e-324, 2 ** -44, 2 ** 53, 1e23, NaN, -Infinity],
      ...times(300, () => (below(2e6) - 1e6) / pick([1, 8, 1000, 7, 3e-20, 3e20])),
      ...times(100, () => 2 ** (below(2000) - 1000)),
    ];
    await assertAnswers(numbers.flatMap((x): Case[] => {
      const [places, radix, divisor] = [below(25), 2 + below(35), pick([-7, -1, 2, 1e10])];
      const whole = Math.trunc(x) % 1e12 || 0;
      const quotient = whole / divisor;
      return [
        [["number", x], () => x],
        [["radix", x, radix], () => x.toString(radix)],
        [["toFixed", x, places], () => x.toFixed(places)],
        [["toExponential", x, places], () => x.toExponential(places)],
        [["toExponential", x, -1], () => x.toExponential()],
        [["toPrecision", x, places + 1], () => x.toPrecision(places + 1)],
        [["toBigint", x], () => BigInt(x)],
        [["round", x], () => [Math.floor(x), Math.ceil(x), 1 / Math.round(+`${x}`), Math.trunc(x), x | 0].join("")],
        [
          ["divide", whole, divisor],
          () => [Math.floor(quotient), Math.ceil(quotient), Math.trunc(quotient), whole % divisor].join(""),
        ],
      ];
    }));
  }));

  it(...needs(["g++"], "read numbers as Deno does", async () => {
    const pieces = [..."0011239-+.e xbof", "0x", "Infinity", "9007199254740993", "1".repeat(70)];
    await assertAnswers(
      times(1500, () => times(below(5), () => pick(pieces)).join("")).flatMap((text): Case[] => {
        const radix = pick([0, 2, 10, 16, 37]);
        return [
          [["number", text], () => Number(text)],
          [["parseFloat", text], () => parseFloat(text)],
          [["parseInt", text, radix], () => parseInt(text, radix)],
          [["bigint", text, 10, "text"], () => BigInt(text)],
        ];
      }),
    );
  }));

  it(...needs(["g++"], "compute with bigints of any size", async () => {
    await assertAnswers([
      ...times(600, () => arithmetic(bigint(below(7)), bigint(below(5)))).flat(),
      ...[[1000, 500], [1700, 520], [2100, 1500]].flatMap(([n, m]) => arithmetic(bigint(n), bigint(m))),
      ...times(600, (): Case[] => {
        const [a, by, radix] = [bigint(below(9)), BigInt(below(600) - 300), 2 + below(35)];
        const [b, bits] = [pick([a, -a, bigint(2)]), pick([0, 64, 127, 128, below(400)])];
        return [
          [["bigint", a, by, "<<"], () => (a << by).toString(16)],
          [["bigint", a, by, ">>"], () => (a >> by).toString(16)],
          [["bigint", a, by % 7n, "**"], () => (a ** (by % 7n)).toString(16)],
          [["bigint", a, b, "<"], () => `${a < b}${a === b}`],
          [["bigint", a, bits, "asUintN"], () => BigInt.asUintN(bits, a).toString(16)],
          [["bigint", a, bits, "asIntN"], () => BigInt.asIntN(bits, a).toString(16)],
          [["bigint", a, 0, "toDouble"], () => Number(a)],
          [["bigint", a, radix, "text"], () => a.toString(radix)],
        ];
      }).flat(),
      // Equal digits of the greatest size give a transform its largest errors.
      ...[16, 17, 18, 19].map((bits): Case => {
        const a = BigInt(`0b${"0".padEnd(bits, "1").repeat(2 ** (48 - 2 * bits) - 70)}`);
        return [["bigint", `0x${a.toString(16)}`, 0, "square"], () => (a * a).toString(16)];
      }),
      [["bigint", 7n ** 70000n, 10, "text"], () => 7n ** 70000n],
    ]);
  }));

  it(...needs(["g++"], "split, search, order and change the case of strings", async () => {
    const word = (letters: string, most: number) => times(below(most), () => pick([...letters])).join("");
    await assertAnswers(
      times(800, (): Case[] => {
        const [text, part, from, runs] = [word("aab  \xa0", 9), word("ab ", 3), below(12) - 2, below(2)];
        const [a, b, letters] = [word("aAbeéÈèñzя1 _", 4), word("aAbeéÈèñzЯ1 _", 4), word("aZß .𐐀éÿİıΣσςЖёŁ漢😀", 6)];
        return [
          [["split", text, part], () => text.split(part).join("|")],
          [["splitAtBlanks", text, runs], () => text.split(runs ? /\s+/ : /\s/).join("|")],
          [["indexOf", text, part, from], () => text.indexOf(part, from)],
          [["localeCompare", a, b], () => a.localeCompare(b, "en")],
          [["case", letters], () => letters.toUpperCase() + letters.toLowerCase()],
        ];
      }).flat(),
    );
  }));

  it(...needs(["g++"], "change the case of every letter", async () => {
    const all = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).join("");
    const words = all.replace(/\P{Changes_When_Casemapped}/gu, "").match(/.{1,20}/gu)!;
    await assertAnswers(words.map((word): Case => [["case", word], () => word.toUpperCase() + word.toLowerCase()]));
  }));

  it(...needs(["g++"], "match regular expressions, and refuse bad ones in V8's words", async () => {
    const atoms = String.raw`a a b B é . 😀 \d \W \s [ab] [^a] [\w-] [à-ü] \1 \2 \x61 \u{62} \p{Lu} \P{L} \n`.split(
      " ",
    );
    const term = (depth: number): string => {
      if (!below(8)) return pick(["^", "$", "\\b", "\\B"]);
      if (depth && !below(6)) return `(?${pick(["=", "!", "<=", "<!"])}${choice(depth - 1)})`;
      const atom = depth && below(2) ? `(${pick(["", "", "?:"])}${choice(depth - 1)})` : pick(atoms);
      return atom + pick(["", "", "", "*", "+", "?", "*?", "+?", "{2}", "{0,2}?"]);
    };
    const choice = (depth: number) => times(1 + below(2), () => times(below(4), () => term(depth)).join("")).join("|");
    await assertAnswers([
      ...times(3000, () => {
        const [source, flags] = [choice(2), pick(["", "i", "m", "s", "u", "y", "mu"])];
        // V8 tries an assertion inside a surrogate pair, though the standard does not.
        const letters = [..."aaabbAB1 \néÉ", /\\B|\?<?!/.test(source) ? "b" : "😀"];
        return search(source, flags, times(below(9), () => pick(letters)).join(""), below(2));
      }),
      ...String
        .raw`( ) [a a** {1} a{2,1} [b-a] \ (?x) (?<n>a)(?<n>b) (?<n>a)\k<m> a{ a{,1} ] \c \07 \8 (?<n>.)\k<n> (?i:A)a`
        .split(" ").flatMap((source) => ["", "u"].map((flags) => search(source, flags, "aa{,1}]\\c8"))),
      search("a", "mm", ""),
      search("^(?:a|b)*$", "", "ab".repeat(50000)),
    ]);
  }));
});
