/** A solution that is too simple to be wrong. `podium stress` takes its output as the expected one. */
import { Reader } from "podium/kit/reader.ts";

function solve(_numbers: number[]): number {
  throw new Error("brute.ts is not written yet");
}

const input = new Reader();
console.log(solve(input.ints(input.int())));
