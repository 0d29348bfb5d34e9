import { dirname } from "@std/path";
import { reasonOf, UsageError } from "./errors.ts";
import { shown } from "./places.ts";
import { isShortage, SystemFailure } from "./system_failure.ts";

/** The largest input or answer that Podium reads. */
export const MAX_FILE_MEGABYTES = 64;
export const MAX_FILE_BYTES: number = MAX_FILE_MEGABYTES * 2 ** 20;

/** What is at `path`, following links. */
export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return Deno.statSync(path).isDirectory ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** The error for a failed read or write, without the system's codes. */
export function fileError(path: string, error: unknown): Error {
  if (error instanceof UsageError) return error;
  if (isShortage(error)) return new SystemFailure(shown(path), error);
  const reason = reasonOf(error);
  return new UsageError(`${shown(path)}: ${reason.charAt(0).toLowerCase()}${reason.slice(1)}`);
}

/** The error for a file or stream past the size limit. */
export function tooLarge(name: string): UsageError {
  return new UsageError(`${name}: larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
}

/** The bytes of a file or pipe. One past the size limit is refused at once. */
export function readBytes(path: string): Uint8Array {
  try {
    using file = Deno.openSync(path);
    const { size } = file.statSync();
    if (size > MAX_FILE_BYTES) throw tooLarge(shown(path));
    // A pipe has no size, so the buffer grows with it.
    let bytes = new Uint8Array(size + 4096);
    let length = 0;
    for (let count; (count = file.readSync(bytes.subarray(length))) !== null;) {
      length += count;
      if (length > MAX_FILE_BYTES) throw tooLarge(shown(path));
      if (length < bytes.length) continue;
      const larger = new Uint8Array(2 * length);
      larger.set(bytes);
      bytes = larger;
    }
    return bytes.subarray(0, length);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Writes a file and its folders. It is replaced in one step, so a failure leaves the old one whole. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let draft: string | undefined;
  try {
    // A device or pipe, such as /dev/stdout, must be written to and not replaced.
    if (kindOf(path) && !Deno.statSync(path).isFile) return Deno.writeFileSync(path, bytes);
    const target = kindOf(path) ? Deno.realPathSync(path) : path;
    Deno.mkdirSync(dirname(target), { recursive: true });
    draft = `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
    Deno.writeFileSync(draft, bytes);
    Deno.renameSync(draft, target);
  } catch (error) {
    if (draft && kindOf(draft)) Deno.removeSync(draft);
    throw fileError(path, error);
  }
}

/** A folder's entries; none if it cannot be read. */
export function entriesOf(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)];
  } catch {
    return [];
  }
}

/** The names in a folder, in no set order. */
export function namesIn(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => name);
}
