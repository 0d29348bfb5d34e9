import type { Random } from "../../../lib/kit/random.ts";
import { Reader } from "../../../lib/kit/reader.ts";
import { Writer } from "../../../lib/kit/writer.ts";
import { expect, expectItems, randomItems } from "./expect.ts";

const BLANKS = [" ", "\n", "\r\n", " \t "];
const SIGNS = ["", "", "-", "+"];

function digits(random: Random, most: number) {
  return randomItems(random, random.between(1, most), 0, 9).join("");
}

export function checkReader(random: Random) {
  for (let round = 0; round < 300; round++) {
    const whole = SIGNS[random.below(4)] + digits(random, 15);
    const large = SIGNS[random.below(4)] + digits(random, 40);
    const real = `${SIGNS[random.below(4)]}${digits(random, 9)}.${digits(random, 9)}${round % 5 === 0 ? "e-3" : ""}`;
    const tokens = [whole, large, real, whole, "café", "東京😀"];
    const input = Reader.of(tokens.join(BLANKS[round % 4]) + BLANKS[random.below(4)]);
    expect("int", input.int(), Number(whole));
    expect("bigint", input.bigint(), BigInt(large));
    expectItems("floats", [input.float(), input.float()], [Number(real), Number(whole)]);
    expect("word", input.word(), "café");
    expect("atEnd before the last token", input.atEnd(), false);
    expect("word", input.word(), "東京😀");
    expect("atEnd", input.atEnd(), true);
  }
  const edges = Reader.of("5000000000 9007199254740992 -9007199254740992 00000000000000000007\n a line \r\n");
  expectItems("ints", edges.ints(4), [5000000000, 2 ** 53, -(2 ** 53), 7]);
  expectItems("bigints", Reader.of("-9223372036854775808\r\n1").bigints(2), [-(2n ** 63n), 1n]);
  expect("line", edges.line(), " a line ");
}

export function checkWriter(random: Random) {
  const output = new Writer();
  const lines: string[] = [];
  const wholes = [0, Number.MAX_SAFE_INTEGER, -Number.MAX_SAFE_INTEGER, 8999999999999999];
  for (let power = 1; power <= 1e15; power *= 10) wholes.push(power - 1, power, -power, Number(digits(random, 15)));
  for (const whole of wholes) {
    output.line(whole);
    lines.push(`${whole}`);
  }
  const reals = [0.1, -2.5, 1e21, 2 ** 53, 1e-7, Infinity, NaN, -0];
  output.row(reals);
  output.row(Int32Array.from([-2147483648, 2147483647]), ", ");
  output.row(["é", "東京", "😀".repeat(2000)], "");
  output.write(-(10n ** 30n));
  output.line("");
  output.row(new Int32Array(0));
  output.row(new Set([3, 1]));
  lines.push(
    reals.join(" "),
    "-2147483648, 2147483647",
    `é東京${"😀".repeat(2000)}`,
    `-1${"0".repeat(30)}`,
    "",
    "3 1",
    "",
  );
  expectItems("the lines", output.text().split("\n"), lines);
}
