// https://judge.yosupo.jp/problem/factorize
import { factorize } from "podium/algorithms/primes.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (const n of input.bigints(input.int())) {
  const primes = factorize(n).flatMap(([prime, exponent]) => new Array<bigint>(exponent).fill(prime));
  output.row([BigInt(primes.length), ...primes]);
}
output.flush();
