/** `node:buffer`. */
export { atob, btoa } from "../base64.ts";
export { Buffer } from "../buffer.ts";
