/** Runs each command line that its parent sends, one after another, and replies with the exit code. */
import process from "node:process";
// esbuild goes on using the folder that it is loaded in, so that must not be a test's.
import "esbuild";
import { endWithParent } from "../../tools/base/interrupt.ts";
import { dispatch } from "../../tools/cli/dispatch.ts";

export interface Request {
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

const inherited = Deno.env.toObject();
let lastFolder: string | undefined;

process.on("message", async ({ args, cwd, env }: Request) => {
  // Ends the processes that wait for more work on an earlier test's problem.
  if (cwd !== lastFolder) process.emit("exit", 0);
  Deno.chdir(lastFolder = cwd);
  for (const name of Object.keys(Deno.env.toObject())) Deno.env.delete(name);
  for (const [name, value] of Object.entries({ ...inherited, ...env })) Deno.env.set(name, value);
  process.send!(await dispatch(args));
});
process.on("disconnect", () => process.exit());
endWithParent();
