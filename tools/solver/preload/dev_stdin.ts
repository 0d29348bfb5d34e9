/** Baekjoon starts a solution in the root folder, so solutions from there read `./dev/stdin`. */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

for (const name of ["readFileSync", "createReadStream", "openSync"] as const) {
  const original = fs[name] as (...args: unknown[]) => unknown;
  const redirected = (path: unknown, ...rest: unknown[]): unknown =>
    original(path === "./dev/stdin" || path === "dev/stdin" ? "/dev/stdin" : path, ...rest);
  Object.assign(fs, { [name]: redirected });
}
syncBuiltinESMExports();
