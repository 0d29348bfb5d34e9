// https://judge.yosupo.jp/problem/double_ended_priority_queue
import { Heap } from "podium/algorithms/heap.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);

// Each value is in both heaps. Once taken from one, it is skipped when it reaches the top of the other.
type Entry = { value: number; id: number };
const entries = input.ints(n).map((value, id): Entry => ({ value, id }));
const least = new Heap<Entry>((a, b) => a.value - b.value, entries);
const greatest = new Heap<Entry>((a, b) => b.value - a.value, entries);
const taken = new Uint8Array(n + queries);

function take(heap: Heap<Entry>): number {
  while (taken[heap.peek().id]) heap.pop();
  const { value, id } = heap.pop();
  taken[id] = 1;
  return value;
}

for (let id = n; id < n + queries; id++) {
  const kind = input.int();
  if (kind === 0) {
    const entry = { value: input.int(), id };
    least.push(entry);
    greatest.push(entry);
  } else {
    output.line(kind === 1 ? take(least) : take(greatest));
  }
}
output.flush();
