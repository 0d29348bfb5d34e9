// https://judge.yosupo.jp/problem/binomial_coefficient_prime_mod
import { Binomials } from "podium/algorithms/binomials.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [cases, modulus] = input.ints(2);
const binomials = new Binomials(Math.min(modulus, 10_000_000) - 1, modulus);
for (let i = 0; i < cases; i++) output.line(binomials.choose(input.int(), input.int()));
output.flush();
