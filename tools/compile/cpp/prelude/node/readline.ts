/** `node:readline`. */
export { createInterface, Interface } from "../lines.ts";
export * as promises from "./readline_promises.ts";
