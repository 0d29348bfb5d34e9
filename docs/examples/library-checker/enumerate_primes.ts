// https://judge.yosupo.jp/problem/enumerate_primes
import { primesUpTo } from "podium/algorithms/sieve.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [limit, step, first] = input.ints(3);
const primes = primesUpTo(limit);
const chosen: number[] = [];
for (let i = first; i < primes.length; i += step) chosen.push(primes[i]);
output.row([primes.length, chosen.length]);
output.row(chosen);
output.flush();
