import { execute, NO_LIMITS } from "../../tools/process/execute.ts";
import { denoProgram, withEnvironment } from "../../tools/solver/program.ts";
import { scratch } from "./scratch.ts";

export { NO_LIMITS };

/** Runs TypeScript source as a program of its own, for what reads stdin or the environment. */
export async function runSource(source: string, input = "", environment: Record<string, string> = {}) {
  using folder = scratch({ "main.ts": source });
  const program = withEnvironment(denoProgram(folder.join("main.ts")), environment);
  const { stdout, stderr, code } = await execute({ program, input, limits: NO_LIMITS });
  return { stdout: new TextDecoder().decode(stdout), stderr, code };
}

/** Whether a process is running. One that has ended but is not yet reaped is not. */
export function isAlive(pid: number) {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid)] }).outputSync();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

/** Waits for something that another process brings about. */
export async function until(condition: () => boolean) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 3000) throw new Error(`gave up waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
