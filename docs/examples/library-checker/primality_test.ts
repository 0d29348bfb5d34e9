// https://judge.yosupo.jp/problem/primality_test
import { isPrime } from "podium/algorithms/primes.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (const n of input.bigints(input.int())) output.line(isPrime(n) ? "Yes" : "No");
output.flush();
