import { UsageError } from "../base/errors.ts";
import { relay } from "../base/terminal.ts";
import { execute, NO_LIMITS, shellProgram } from "../process/execute.ts";

/** Runs the command of `--build`. What it prints goes to stderr, which keeps stdout for results. */
export async function runBuild(command: string, signal: AbortSignal): Promise<void> {
  const { stdout, stderr, failure } = await execute({
    program: shellProgram(command),
    input: "",
    limits: NO_LIMITS,
    signal,
  });
  const printed = (new TextDecoder().decode(stdout) + stderr).trimEnd();
  if (printed) relay(printed);
  if (failure) throw new UsageError(`the build failed (${failure}), so no case was run`);
}
