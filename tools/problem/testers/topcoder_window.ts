/** Topcoder's tester draws in a window of its own, and only while it plays. So it is told a finished answer again. */
import { UsageError } from "../../base/errors.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { execute, NO_LIMITS } from "../../process/execute.ts";
import { requirePosix } from "./interaction.ts";
import { remarksIn, type Tool } from "./tool.ts";

/**
 * It says the answer, and reads on until the tester has finished: Java cannot write to a process that has ended. It
 * closes stderr, since after an exception the tester waits for that.
 */
const REPLAY = "#!/bin/sh\nexec 2>/dev/null\ncat answer &\nexec cat >/dev/null\n";
const NO_WINDOW_FLAGS = ["-novis", "-nv"];
const NO_SCREEN = /HeadlessException|AWTError|libawt_xawt/;

/** Runs the tester with its window until that is closed, and gives the lines that it printed. */
export async function showInWindow(
  tester: Tool,
  seed: string,
  answer: string,
  signal?: AbortSignal,
): Promise<string[]> {
  requirePosix();
  using folder = tempFolder({ answer: answer.replace(/\n?$/, "\n") });
  Deno.writeTextFileSync(`${folder.path}/replay`, REPLAY, { mode: 0o755 });
  const args = { usual: ["-exec", "sh replay", "-seed", seed], values: { solver: "./replay", seed } };
  const argv = tester.command(args).filter((word) => !NO_WINDOW_FLAGS.includes(word));
  const printed = tester.outputOf(
    await execute({ program: { argv, folder: folder.path }, input: "", limits: NO_LIMITS, signal }),
  );
  if (NO_SCREEN.test(printed.stdout + printed.stderr)) {
    throw new UsageError(
      "the tester cannot open a window here: it needs a display, and a Java that is not headless",
      1,
    );
  }
  if (printed.failure) throw new UsageError(tester.blamed(printed, "").message, 1);
  return remarksIn(`${printed.stdout}\n${printed.stderr}`);
}
