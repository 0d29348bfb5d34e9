/**
 * AHC028, Lucky Words (https://atcoder.jp/contests/ahc028): type a text that holds 200 words of five letters, with one
 * finger that moves as little as possible over a 15×15 keyboard. Each letter is on several keys.
 *
 * The state is a round trip through the words, and the key on which each word ends. A table gives the cheapest way to
 * type a word between two keys, so this is a travelling salesman's problem in which each town is a choice of keys.
 * Annealing exchanges two stretches of the trip, and chooses the keys at the three new joints afresh.
 */
import { AliasTable } from "podium/kit/alias_table.ts";
import { Budget } from "podium/kit/budget.ts";
import { exp } from "podium/kit/math.ts";
import { parameter } from "podium/kit/parameter.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { anneal, type Step } from "podium/search/annealing.ts";

const START_TEMPERATURE = parameter("start_temperature", 0.9, 0.4, 3, "log");
const END_TEMPERATURE = parameter("end_temperature", 0.17, 0.05, 0.5, "log");
/** What choosing all the keys afresh may save, beyond the estimate of an exchange. */
const SLACK = 1;
const LETTERS = 5;
/** More than any word costs. */
const NEVER = 200;

const budget = Budget.start(2);
const random = Random.start();
const input = new Reader();
const [side, count] = [input.int(), input.int()];
const firstKey = input.int() * side + input.int();
const keyboard = [...Array.from({ length: side }, () => input.word()).join("")];
const words = Array.from({ length: count }, () => input.word());

const keysOf = (letter: string) => [...keyboard.keys()].filter((key) => keyboard[key] === letter);
/** For each letter of each word, the keys that type it. */
const choices = words.map((word) => [...word].map(keysOf));
/** The stops are the words and one more, which costs nothing to reach, and ends on the key where the finger starts. */
const HOME = count;
const endKeys = [...choices.map((keys) => keys[LETTERS - 1]), [firstKey]];
const stops = [...endKeys.keys()];

function pressCost(from: number, to: number): number {
  return Math.abs(Math.floor(from / side) - Math.floor(to / side)) + Math.abs(from % side - to % side) + 1;
}

/** The least cost of going from a key to one of `keys`, and `onward` from there. */
function cheapest(from: number, keys: number[], onward: number[]): number {
  return keys.reduce((least, key, i) => Math.min(least, pressCost(from, key) + onward[i]), NEVER);
}

/** For each letter of a word and each of its keys, the least cost of typing the rest so as to finish on `end`. */
function costsToEnd(word: number, end: number): number[][] {
  const keys = choices[word];
  const costs: number[][] = keys.map((own) => own.map((key) => key === end ? 0 : NEVER));
  for (let i = LETTERS - 2; i >= 0; i--) costs[i] = keys[i].map((key) => cheapest(key, keys[i + 1], costs[i + 1]));
  return costs;
}

/** How many letters of word `b` have been typed once stop `a` has. */
function overlap(a: number, b: number): number {
  let letters = a === HOME ? 0 : LETTERS - 1;
  while (letters > 0 && !words[a].endsWith(words[b].slice(0, letters))) letters--;
  return letters;
}

/** A node is a stop with one of its end keys. Those of one stop are numbered in a row. */
const nodeKeys = endKeys.flat();
const nodeCount = nodeKeys.length;
const firstNode = new Int32Array(stops.length + 1);
for (const stop of stops) firstNode[stop + 1] = firstNode[stop] + endKeys[stop].length;

/** The cost of typing one node's word after another's. It is kept both ways round, so that both are read in order. */
const costsFrom = new Uint8Array(nodeCount * nodeCount);
const costsTo = new Uint8Array(nodeCount * nodeCount);
/** The least of those, for each two stops. */
const leastCosts = stops.map((a) => stops.map((b): number => b === HOME && a !== HOME ? 0 : NEVER));
for (let b = 0; b < count; b++) {
  const overlaps = stops.map((a) => overlap(a, b));
  for (let to = firstNode[b]; to < firstNode[b + 1]; to++) {
    const onward = costsToEnd(b, nodeKeys[to]);
    const afresh = keyboard.map((_, key) => cheapest(key, choices[b][0], onward[0]));
    for (const a of stops) {
      for (let from = firstNode[a]; from < firstNode[a + 1]; from++) {
        const cost = overlaps[a] === 0 ? afresh[nodeKeys[from]] : onward[overlaps[a] - 1][from - firstNode[a]];
        costsFrom[from * nodeCount + to] = costsTo[to * nodeCount + from] = cost;
        if (a !== b) leastCosts[a][b] = Math.min(leastCosts[a][b], cost);
      }
    }
  }
}

/**
 * For each stop, a way to draw a likely next stop. Cheap joints weigh more, and rows and columns are scaled in turn
 * (Sinkhorn's method) until every stop is drawn as often as any other, as it is in a trip.
 */
function likelySuccessors(): AliasTable[] {
  const weights = leastCosts.map((row) => row.map((cost) => exp(-cost)));
  for (let round = 0; round < 50; round++) {
    for (const b of stops) {
      const total = weights.reduce((sum, row) => sum + row[b], 0);
      for (const row of weights) row[b] /= total;
    }
    for (const row of weights) {
      const total = row.reduce((sum, weight) => sum + weight);
      for (const b of stops) row[b] /= total;
    }
  }
  return weights.map((row) => new AliasTable(row));
}

const successors = likelySuccessors();

// The state: the trip as a linked list, each stop's node, and each stop's place counted from home.
const next = Int32Array.from(stops, (stop) => (stop + 1) % stops.length);
const previous = Int32Array.from(stops, (stop) => (stop + count) % stops.length);
const nodes = firstNode.slice(0, stops.length);
const places = next.slice();

function cost(a: number, b: number): number {
  return costsFrom[nodes[a] * nodeCount + nodes[b]];
}

function costThrough(stop: number): number {
  return cost(previous[stop], stop) + cost(stop, next[stop]);
}

/** The least cost through a stop, were `after` to follow it, shifted left by 8; plus which of its nodes gives that. */
function bestJoint(stop: number, after: number): number {
  const row = nodes[previous[stop]] * nodeCount;
  const column = nodes[after] * nodeCount;
  const first = firstNode[stop];
  let best = 1 << 30;
  for (let node = first; node < firstNode[stop + 1]; node++) {
    best = Math.min(best, (costsFrom[row + node] + costsTo[column + node]) << 8 | (node - first));
  }
  return best;
}

function estimateLink(a: number, b: number): number {
  return (bestJoint(a, b) >> 8) - costThrough(a);
}

/** Makes `b` follow `a`, and returns the loss. Like every `step.set`, this is undone unless the step is accepted. */
function link(step: Step, a: number, b: number): number {
  const loss = cost(a, b) - cost(a, next[a]);
  step.set(next, a, b);
  step.set(previous, b, a);
  return loss;
}

/** Gives a stop the end key that suits its neighbours best, and returns the loss. */
function chooseKey(step: Step, stop: number): number {
  const best = bestJoint(stop, next[stop]);
  const loss = (best >> 8) - costThrough(stop);
  step.set(nodes, stop, firstNode[stop] + (best & 255));
  return loss;
}

/** Cuts the trip after `a`, `b` and `c`, and exchanges the two stretches between them. Two joints are likely ones. */
function exchange(step: Step): void {
  const a = random.below(stops.length);
  const b = previous[successors[a].draw(random)];
  const c = previous[successors[b].draw(random)];
  // In any other order round the trip, the new links would cut it into three loops.
  if (Number(places[a] < places[b]) + Number(places[b] < places[c]) + Number(places[c] < places[a]) !== 2) return;
  const [afterA, afterB, afterC] = [next[a], next[b], next[c]];
  if (estimateLink(a, afterB) + estimateLink(b, afterC) + estimateLink(c, afterA) > step.tolerance + SLACK) return;
  let loss = link(step, a, afterB) + link(step, b, afterC) + link(step, c, afterA);
  for (const stop of [a, b, c, afterA, afterB, afterC]) loss += chooseKey(step, stop);
  if (!step.accepts(loss)) return;
  for (let place = 0, stop = HOME; place < stops.length; place++, stop = next[stop]) places[stop] = place;
}

/** Ends a word on a random key, and lets its neighbours follow. */
function changeKey(step: Step): void {
  const stop = random.below(count);
  const before = costThrough(stop);
  step.set(nodes, stop, random.between(firstNode[stop], firstNode[stop + 1] - 1));
  step.accepts(costThrough(stop) - before + chooseKey(step, previous[stop]) + chooseKey(step, next[stop]));
}

let best = { next, nodes };
anneal(budget, random, {
  goal: "maximize",
  score: () => next.reduce((score, b, a) => score - cost(a, b), 10000),
  moves: [{ name: "exchange", weight: 10, attempt: exchange }, { name: "key", attempt: changeKey }],
  save: () => best = { next: next.slice(), nodes: nodes.slice() },
  startTemperature: START_TEMPERATURE,
  endTemperature: END_TEMPERATURE,
  stepNanoseconds: 80,
});

const lines: string[] = [];
for (let a = HOME, b = best.next[a], key = firstKey; b !== HOME; a = b, b = best.next[b]) {
  const onward = costsToEnd(b, nodeKeys[best.nodes[b]]);
  for (let i = overlap(a, b); i < LETTERS; i++) {
    const least = cheapest(key, choices[b][i], onward[i]);
    key = choices[b][i].find((to, j) => pressCost(key, to) + onward[i][j] === least)!;
    lines.push(`${Math.floor(key / side)} ${key % side}`);
  }
}
console.log(lines.join("\n"));
