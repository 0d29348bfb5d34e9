import { strToU8, unzipSync, zipSync } from "fflate";

/** A zip archive of one file. Its date is fixed, so that the same text makes the same archive. */
export function zip(name: string, text: string): Uint8Array {
  return zipSync({ [name]: strToU8(text) }, { mtime: new Date(1980, 0, 1) });
}

/** The content of each file of an archive, or `undefined` if it is not one. */
export function unzip(archive: Uint8Array): Uint8Array[] | undefined {
  try {
    return Object.values(unzipSync(archive));
  } catch {
    return undefined;
  }
}
