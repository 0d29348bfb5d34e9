/** `node:process`. */
export { env } from "../environment.ts";
export { nextTick } from "../jobs.ts";
export { argv, exit, hrtime, process as default, stderr, stdout, uptime } from "../process.ts";
export { stdin } from "../stdin.ts";

export const platform = "linux";
