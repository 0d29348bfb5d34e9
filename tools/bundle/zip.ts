import { strToU8, zipSync } from "fflate";

/** A zip archive of one file. Its date is fixed, so that the same text makes the same archive. */
export function zip(name: string, text: string): Uint8Array {
  return zipSync({ [name]: strToU8(text) }, { mtime: new Date(1980, 0, 1) });
}
