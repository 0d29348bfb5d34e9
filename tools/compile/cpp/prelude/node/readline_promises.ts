/** `node:readline/promises`. */
export { createInterface, Interface } from "../lines.ts";
