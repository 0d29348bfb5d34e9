/**
 * A beam search to start from. It runs as it is, and as C++ with `--engine native`. Until you put in the contest's state
 * and moves, it gives each of some numbers a sign, to keep their running sum near 0.
 */
import { Budget } from "podium/kit/budget.ts";
import { mix } from "podium/kit/hash.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { beamSearch, type Children } from "podium/search/tree_beam.ts";

/** The contest's limit, as in problem.json. */
const budget = Budget.start(2);
const random = Random.start();

// Read with int(), float() and word().
const input = new Reader();
const turns = Math.max(2, Math.min(input.int(), 100));
const items = Array.from({ length: turns }, () => random.below(1000));

/** A move may be any value. */
type Move = number;

// The one state, which `apply` and `undo` change.
let sum = 0;
let cost = 0;

/** Offers each move with the value of the state that it leads to, where lower is better, and that state's hash. */
function expand(children: Children<Move>, turn: number): void {
  for (const move of [items[turn], -items[turn]]) {
    // A move that ends the game early goes to `children.finish`.
    children.offer(move, cost + Math.abs(sum + move), mix(sum + move));
  }
}

function apply(move: Move): void {
  sum += move;
  cost += Math.abs(sum);
}

function undo(move: Move): void {
  cost -= Math.abs(sum);
  sum -= move;
}

// Each layer is as wide as the time allows, up to `width`.
const { moves } = beamSearch({ expand, apply, undo }, { depth: turns, width: 100_000, budget });
console.log(moves.join(" "));
