import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { note, print, styled } from "../../base/terminal.ts";
import { clipped, counted, printable } from "../../base/words.ts";
import { COMPANION_PORTS, MAX_REQUEST_MEGABYTES, type SentProblem, serveCompanion } from "../../round/companion.ts";
import { receive, type Received } from "../../round/receive.ts";
import { findTemplate } from "../../round/scaffold.ts";
import type { Arguments, Command } from "../arguments.ts";
import { helperStarter, TEMPLATES } from "../starters.ts";

const STARTER = join(TEMPLATES, "starter", "solver.ts");
const TITLE_WIDTH = 32;

function receivedLine(
  { name, tests, timeLimit, memoryLimit }: SentProblem,
  { folder, kept, remarks }: Received,
): string {
  const facts = [
    counted(tests.length, "sample"),
    timeLimit && `${timeLimit / 1000} s`,
    memoryLimit && `${memoryLimit} MB`,
  ];
  const notes = [...kept ? ["kept your solution"] : [], ...remarks].join("; ");
  return [
    styled("bold", printable(shown(folder))),
    clipped(name, TITLE_WIDTH).padEnd(TITLE_WIDTH),
    styled("dim", facts.filter(Boolean).join(", ")),
    ...notes ? [styled("yellow", printable(notes))] : [],
  ].join("  ");
}

async function run(args: Arguments): Promise<number> {
  const [contest = "."] = args.expect([], 1);
  if (kindOf(contest) === "file") throw new UsageError(`${contest}: is a file, expected a folder or a new name`);
  const template = args.text("template") ?? findTemplate(contest);
  if (template && kindOf(template) !== "file") throw new UsageError(`${template}: no such file`);
  const port = args.integer("port", 0, 65535);
  const { promise: ended, resolve: end } = Promise.withResolvers<number>();
  interruption().addEventListener("abort", () => end(INTERRUPTED));
  let batch = { id: "", count: 0 };
  let group = "";
  await using server = serveCompanion(port === undefined ? COMPANION_PORTS : [port], {
    onProblem(sent): void {
      const received = receive(contest, sent, {
        solution: template ?? STARTER,
        interactor: helperStarter("interactor"),
      });
      const { id, size } = sent.batch ?? { id: crypto.randomUUID(), size: 1 };
      if (id !== batch.id) batch = { id, count: 0 };
      batch.count++;
      if (sent.group && sent.group !== group) print(`\n${clipped(group = sent.group, 100)}`);
      print(receivedLine(sent, received));
      if (args.has("once") && batch.count >= size) end(0);
    },
    onRefusal: (reason) => note(`refused: ${printable(reason)}`),
  });
  const from = template ? `, with solutions from ${shown(template)}` : "";
  note(`listening on port ${server.addr.port}; problems go to ${contest === "." ? "this folder" : contest}${from}`);
  note("Open a contest or a problem in the browser, and click Competitive Companion's plus. Ctrl-C stops.");
  return await ended;
}

const command: Command = {
  usage: ["listen [DIR] [--port N]"],
  description: `Receives problems from the Competitive Companion browser extension, a whole contest at once. Each gets a
    folder in DIR with its samples, its limits, its judge's target and a solution file. No solution is ever replaced.

    It listens on this machine alone, and refuses requests from web pages and those over ${MAX_REQUEST_MEGABYTES} MB.`,
  flags: {
    port: { value: "N", help: "Default: the first free one of those that the extension sends to." },
    once: { help: "Stop after one contest or problem." },
    template: {
      value: "FILE",
      help: "What a solution starts as. Default: template.ts or the like, in DIR, above it or in ~/.config/podium.",
    },
  },
  examples: ["listen abc400", "listen --once --template ~/cp/template.cpp"],
  run,
};
export default command;
