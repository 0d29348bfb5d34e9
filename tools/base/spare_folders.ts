import { tmpdir } from "node:os";
import { join } from "@std/path";
import { kindOf } from "./files.ts";
import { cachePath } from "./places.ts";

/** Folders of this user's to try in turn. The last is memory, which has room when the only disk is full. */
export function spareFolders(name: string): string[] {
  const shared = [tmpdir(), "/dev/shm"].filter((folder) => kindOf(folder) === "folder");
  return [cachePath(name), ...shared.map((folder) => join(folder, `podium-${name}-${Deno.uid() ?? "user"}`))];
}

/** Whether a folder is this user's. Anyone can plant one in a shared place, and what is kept there gets run. */
export function isOwn(folder: string): boolean {
  return kindOf(folder) === "folder" && Deno.lstatSync(folder).uid === Deno.uid();
}

/** Makes one of {@linkcode spareFolders}, for this user alone. */
export function claim(folder: string): string {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!isOwn(folder)) throw new Error(`${folder} belongs to another user`);
  return Deno.realPathSync(folder);
}
