// https://judge.yosupo.jp/problem/aho_corasick
import { AhoCorasick } from "podium/algorithms/aho_corasick.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const { trie, links, ends } = new AhoCorasick(Array.from({ length: input.int() }, () => input.word()));
output.line(trie.nodeCount);
for (let node = 1; node < trie.nodeCount; node++) output.row([trie.parent(node), links[node]]);
output.row(ends);
output.flush();
