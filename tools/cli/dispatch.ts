import { join } from "@std/path";
import { evictOldEntries } from "../base/cache.ts";
import { messageOf, unknownName, UsageError } from "../base/errors.ts";
import { endWithParent, INTERRUPTED, interruption, wasInterrupted } from "../base/interrupt.ts";
import { PODIUM_ROOT } from "../base/places.ts";
import { errorCode, SystemFailure } from "../base/system_failure.ts";
import { hideProgress, note, print, stdoutFailure } from "../base/terminal.ts";
import { columns } from "../base/wrap.ts";
import { Relaunch } from "../problem/relaunch.ts";
import { Arguments, type Command } from "./arguments.ts";
import { helpFor } from "./help.ts";

/** As a shell reports SIGPIPE. */
const BROKEN_PIPE = 141;

/** Each command's summary, under the job that it is for. docs/commands.md has the same table. */
export const COMMANDS_BY_JOB: Record<string, Record<string, string>> = {
  "Start a problem": {
    listen: "Receive a contest's problems from the browser.",
    new: "Make a working problem folder to start from.",
    gen: "Write the inputs for some seeds.",
  },
  "Get it right": {
    try: "Run a solution on its samples, and show what is wrong.",
    stress: "Find a small input on which a solution fails.",
    solve: "Run a solver on one input, or on a folder of them.",
    view: "Play an answer, or chart runs, in a web page.",
  },
  "Raise the score": {
    judge: "Score saved answers, or run a program on many cases.",
    runs: "Rank, show, restore, export and import stored runs.",
    compare: "Say whether one run is better than another.",
    tune: "Search for a solver's best parameters.",
    profile: "Show where a solver's time goes, by function and line.",
  },
  "Submit": {
    submit: "Try a solution, and hand it to the judge's page.",
    bundle: "Write the one file that a judge accepts, and check it.",
  },
  "Install": {
    pack: "Build the npm package of Podium itself.",
  },
};

/** Each command's summary. Its module is `commands/<name>.ts`, which is loaded only when it is run. */
export const COMMANDS: Record<string, string> = Object.assign({}, ...Object.values(COMMANDS_BY_JOB));

/** Loads one of {@linkcode COMMANDS}. */
export async function loadCommand(name: string): Promise<Command> {
  if (!Object.hasOwn(COMMANDS, name)) throw unknownName("command", name, Object.keys(COMMANDS));
  return (await import(import.meta.resolve(`./commands/${name}.ts`))).default;
}

function overview(program: string): string {
  const width = Math.max(...Object.keys(COMMANDS).map((name) => name.length));
  return [
    "Podium: write, judge, tune and submit solvers for programming contests.",
    `Usage:\n  ${program} <command> [arguments]`,
    ...Object.entries(COMMANDS_BY_JOB).map(([job, commands]) => `${job}:\n${columns(Object.entries(commands), width)}`),
    `Run "${program} <command> --help" for flags and examples.`,
  ].join("\n\n");
}

async function route(line: string[], program: string): Promise<number> {
  const [name, ...rest] = line;
  if (name === "--version") {
    print(JSON.parse(Deno.readTextFileSync(join(PODIUM_ROOT, "package.json"))).version);
  } else if (name === "help" && rest.length > 0) {
    print(helpFor(await loadCommand(rest[0]), program));
  } else if (name === undefined || ["help", "--help", "-h"].includes(name)) {
    print(overview(program));
  } else {
    const command = await loadCommand(name);
    if (!rest.includes("--help") && !rest.includes("-h")) return await command.run(new Arguments(line, command.flags));
    print(helpFor(command, program));
  }
  return 0;
}

/** Starts the same command line again with other imports, and passes on a request to stop. */
async function relaunch(args: string[], { config, environment }: Relaunch): Promise<number> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--no-lock", "--config", config, join(PODIUM_ROOT, "main.ts"), ...args],
    env: { ...environment, PODIUM_LAUNCHED: "yes" },
  }).spawn();
  interruption().addEventListener("abort", () => child.kill("SIGTERM"));
  return (await child.status).code;
}

async function exitCodeOf(args: string[], program: string): Promise<number> {
  try {
    return await route(args, program);
  } catch (error) {
    hideProgress();
    if (wasInterrupted()) return INTERRUPTED;
    if (error instanceof Relaunch) return await relaunch(args, error);
    if (!(error instanceof UsageError || error instanceof SystemFailure || errorCode(error))) throw error;
    note(`error: ${messageOf(error)}`);
    return error instanceof UsageError ? error.exitCode : 1;
  }
}

/** Runs a command line and returns its exit code. */
export async function dispatch(args: string[]): Promise<number> {
  // `deno task` moves to the checkout; paths on the command line mean the folder that the user was in.
  const userFolder = Deno.env.get("PODIUM_CWD");
  if (userFolder) Deno.chdir(userFolder);
  if (userFolder || Deno.env.has("PODIUM_LAUNCHED")) endWithParent();
  for (const name of ["PODIUM_CWD", "INIT_CWD", "PODIUM_LAUNCHED"]) Deno.env.delete(name);
  evictOldEntries();
  const exitCode = await exitCodeOf(args, userFolder ? "deno task" : "podium");
  const failure = stdoutFailure();
  if (!failure) return exitCode;
  // A reader such as `head` has all it wants. That matters only if it cut the work short.
  if (errorCode(failure) === "EPIPE") return exitCode === INTERRUPTED ? BROKEN_PIPE : exitCode;
  note(`error: ${new SystemFailure("cannot write to stdout", failure).message}`);
  return 2;
}
