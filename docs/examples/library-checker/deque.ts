// https://judge.yosupo.jp/problem/deque
import { Deque } from "podium/algorithms/deque.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const deque = new Deque<number>();
for (let queries = input.int(); queries > 0; queries--) {
  const kind = input.int();
  if (kind === 0) deque.pushFront(input.int());
  else if (kind === 1) deque.pushBack(input.int());
  else if (kind === 2) deque.popFront();
  else if (kind === 3) deque.popBack();
  else output.line(deque.at(input.int()));
}
output.flush();
