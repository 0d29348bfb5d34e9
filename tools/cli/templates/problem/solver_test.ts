import assert from "node:assert/strict";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { scoreAnswer } from "podium/problem.ts";
import { lossOfChange, makeChange } from "./change.ts";
import { generate } from "./generate.ts";
import { Round } from "./round.ts";
import * as rules from "./rules.ts";
import { solve } from "./solver.ts";

Deno.test("the rules score a walk around a rectangle, and refuse a second visit", () => {
  const town = "4  0 0  30 0  30 40  0 40";
  assert.equal(scoreAnswer(rules, town, "1 2 3 0"), 140);
  assert.throws(() => scoreAnswer(rules, town, "1 2 1 0"), /move 3: house 1 has been visited already/);
});

Deno.test("every change alters the length by its stated loss", () => {
  const round = new Round(Reader.of(generate(1)));
  for (let a = 1; a < round.count; a++) {
    for (let b = a + 1; b < round.count; b++) {
      const expected = round.length() + lossOfChange(round, a, b);
      makeChange(round, a, b);
      assert.equal(round.length(), expected, `places ${a} and ${b}`);
    }
  }
});

Deno.test("the solver halves the first round, and the rules agree on the length", () => {
  const town = generate(2);
  const round = new Round(Reader.of(town));
  const before = round.length();
  solve(round, Budget.ofWork(5), new Random(1));
  assert.ok(round.length() < before / 2);
  assert.equal(scoreAnswer(rules, town, round.order.slice(1).join("\n")), round.length());
});
