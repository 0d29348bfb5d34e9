/** An interactor talks to the solver through its own stdin and stdout, where a tester would start the solver. */
import { join } from "@std/path";
import { tempFolder } from "../../base/temp_folder.ts";
import type { Case, Conducted, Jury, Referee, Ruling } from "../problem.ts";
import { interact, replayInteraction, type Tester } from "./interaction.ts";
import type { Definition } from "./kind.ts";
import { Tool, type ToolOutput } from "./tool.ts";

/** Makes a tester of an interactor. Writing to a solver that has ended must not kill it before it gives its verdict. */
const WIRING = `solver=$1; shift; mkfifo said told; $solver <told >said & trap '' PIPE; "$@" >told <said`;

/** How one kind of interactor is used. Its `folder` holds `input.txt` and `answer.txt`, and it may write there. */
export interface Protocol {
  args(folder: string, testCase: Case): string[];
  rule(printed: ToolOutput, folder: string, testCase: Case): Ruling;
  /** A further look at a game that the interactor accepted. */
  confirm?(folder: string, signal?: AbortSignal): Promise<Ruling>;
}

/** The parts of a referee that judge a solver by `interactor`. */
export function interactorParts(
  { file, values: { toolSeconds } }: Definition<unknown>,
  interactor: Tool,
  jury: Jury,
  protocol: Protocol,
): Pick<Referee, "check" | "conduct"> {
  const tool = Tool.from({ file, values: { interactor: ["sh", "-c", WIRING, "sh"], toolSeconds } }, "interactor", "")!;

  async function play<Game extends { ruling: Ruling }>(
    [testCase, input, signal]: [Case, string, AbortSignal?],
    start: (tester: Tester) => Promise<Game>,
  ): Promise<Game> {
    const answer = await jury.output(testCase, input, signal);
    using folder = tempFolder({ "input.txt": input, "answer.txt": typeof answer === "string" ? answer : "" });
    Deno.writeTextFileSync(join(folder.path, "output.txt"), "");
    const game = await start({
      tool,
      args: (solver) => [solver.join(" "), ...interactor.argv(), ...protocol.args(folder.path, testCase)],
      stdin: "",
      solverMustExit: true,
      rule: (printed) => protocol.rule(printed, folder.path, testCase),
    });
    if (game.ruling.verdict !== "AC" || !protocol.confirm) return game;
    return { ...game, ruling: await protocol.confirm(folder.path, signal) };
  }

  return {
    conduct: (testCase, options): Promise<Conducted> =>
      play([testCase, options.input, options.signal], (tester) => interact(tester, options)),
    async check(testCase, input, answer, signal): Promise<Ruling> {
      const replay = async (tester: Tester): Promise<{ ruling: Ruling }> => ({
        ruling: await replayInteraction(tester, answer, signal),
      });
      return (await play([testCase, input, signal], replay)).ruling;
    },
  };
}
