/**
 * Plays the judge of an interactive problem. Each sample's input is its secret: make those files hold what it needs.
 * It exits with 0 to accept, and 1 to refuse. As it stands, it answers "? GUESS" until "! NUMBER" names the secret.
 */
import { readFileSync } from "node:fs";
import { Reader } from "podium/kit/reader.ts";

/** Set this once the code below follows the statement. */
const IS_FILLED_IN: boolean = false;
const MOST_QUERIES = 30;
const [secret] = readFileSync(process.argv[2], "utf8").trim().split(/\s+/).map(Number);
const solver = new Reader();

if (!IS_FILLED_IN) {
  console.error('FAIL interactor.ts is not filled in yet; "podium try --interactive" lets you play the judge by hand');
  process.exit(3);
}

function wrong(reason: string): never {
  console.error(`wrong answer ${reason}`);
  process.exit(1);
}

function word(): string {
  return solver.atEnd() ? wrong("the solution ended without an answer") : solver.word();
}

for (let queries = 1; word() === "?"; queries++) {
  if (queries > MOST_QUERIES) wrong(`more than ${MOST_QUERIES} queries`);
  console.log(secret < Number(word()) ? "<" : ">=");
}
const answer = word();
if (Number(answer) !== secret) wrong(`found ${answer}, expected ${secret}`);
