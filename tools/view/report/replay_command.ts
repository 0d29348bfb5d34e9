import { posixWord } from "../../base/shell.ts";

/** The shell command that plays one case of a stored run. The case's name stays one word, whatever it holds. */
export function replayCommand(program: string, runId: number, caseName: string): string {
  return `${program} view --run ${runId} --case${caseName.startsWith("-") ? "=" : " "}${posixWord(caseName)}`;
}
