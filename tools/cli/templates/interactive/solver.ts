/**
 * An interactive solver's skeleton. Change `readSetup`, `chooseMove` and `readReply` to follow the statement. It runs
 * as it is, and as C++ with `--engine native`.
 */
import { Budget } from "podium/kit/budget.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

/** The same as in problem.json. */
const LIMIT_SECONDS = 2;

/** All that the solver knows so far. */
interface Game {
  turns: number;
  replies: number[];
}

/** Reads what the tester sends before the first turn, and no more: a read past that waits for ever. */
function readSetup(input: Reader): Game {
  return { turns: input.int(), replies: [] };
}

/** To search, loop until `budget.expired()`. Debug with `console.error`; stdout is for the tester. */
function chooseMove(game: Game, _budget: Budget): string {
  return `${game.replies.length}`;
}

function readReply(input: Reader, game: Game): void {
  game.replies.push(input.int());
}

function main(): void {
  const budget = Budget.start(LIMIT_SECONDS);
  const input = new Reader();
  const output = new Writer();
  const game = readSetup(input);
  for (let turn = 0; turn < game.turns; turn++) {
    const turnsLeft = game.turns - turn;
    output.line(chooseMove(game, budget.share(1 / turnsLeft)));
    // The tester sees nothing until this.
    output.flush();
    // If the contest does not count the tester's time, put `budget.pause()` and `budget.resume()` around this.
    readReply(input, game);
  }
}

if (import.meta.main) {
  main();
}
