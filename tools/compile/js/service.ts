/** esbuild's process is shared by the builds under way, and must end with the last of them. */
import { stop } from "esbuild";

let users = 0;

/** Keeps esbuild's process for as long as the result is held. */
export function holdEsbuild(): AsyncDisposable {
  users++;
  return { [Symbol.asyncDispose]: () => --users === 0 ? stop() : Promise.resolve() };
}
