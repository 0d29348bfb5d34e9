/** What holds for the compiler of any language. */
import process from "node:process";
import { describeEnd } from "./child.ts";

const STEERING_VARIABLES = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "CLASSPATH"];
/** How GCC's and Clang's drivers say that the compiler proper, which they started, was killed. */
const KILLED_PASS = /: Killed signal terminated program |unable to execute command: Killed/;

/** The values of the environment variables that tell a compiler where to look, which are part of a build's key. */
export function compilerEnvironment(): (string | undefined)[] {
  return STEERING_VARIABLES.map((name) => process.env[name]);
}

/** How a compiler was killed, as in `killed by SIGTERM`. `undefined` if it ended by itself. */
export function describeKill(status: { code: number; signal: string | null }, stderr: string): string | undefined {
  const signal = status.signal ?? (KILLED_PASS.test(stderr) ? "SIGKILL" : undefined);
  const ending = describeEnd({ code: status.code, signal });
  if (!ending?.startsWith("killed")) return undefined;
  return ending.includes("SIGKILL") ? `${ending}, perhaps for lack of memory` : ending;
}
