// https://judge.yosupo.jp/problem/set_xor_min
import { BinaryTrie } from "podium/algorithms/binary_trie.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const trie = new BinaryTrie();
for (let queries = input.int(); queries > 0; queries--) {
  const kind = input.int();
  const x = input.int();
  if (kind === 2) output.line(trie.minXor(x));
  else if (kind === 1) trie.delete(x);
  else if (!trie.has(x)) trie.add(x);
}
output.flush();
