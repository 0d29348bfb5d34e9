// https://judge.yosupo.jp/problem/longest_increasing_subsequence
import { lowerBound } from "podium/algorithms/binary_search.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const items = input.ints(input.int());

// `ends[k]` is the least value that ends an increasing subsequence of k + 1 items.
const ends: number[] = [];
const places = items.map((item) => {
  const place = lowerBound(ends, item);
  ends[place] = item;
  return place;
});
const chosen: number[] = [];
for (let i = items.length - 1; i >= 0; i--) if (places[i] === ends.length - 1 - chosen.length) chosen.push(i);
output.line(chosen.length);
output.row(chosen.reverse());
output.flush();
