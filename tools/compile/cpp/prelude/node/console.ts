/** `node:console`. */
export { console as default, error, log } from "../console.ts";
