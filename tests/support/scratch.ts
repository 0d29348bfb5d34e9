import { lstatSync, readdirSync } from "node:fs";
import { dirname, join } from "@std/path";

const open = new Set<string>();

/** A temporary folder that holds `files`, removed at the end of the block: `using folder = scratch({ … })`. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "podium-test-" }));
  open.add(path);
  const folder = {
    path,
    join: (...parts: string[]) => join(path, ...parts),
    read: (name: string) => Deno.readTextFileSync(join(path, name)),
    write(name: string, content: string | Uint8Array) {
      Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      Deno.writeFileSync(join(path, name), bytes, { mode: 0o755 });
    },
    [Symbol.dispose]() {
      open.delete(path);
      Deno.removeSync(path, { recursive: true });
    },
  };
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}

function stampOf(path: string): string {
  try {
    const stats = lstatSync(path);
    if (stats.isDirectory()) {
      return `${path} ${stats.mode} ${readdirSync(path).map((name) => stampOf(join(path, name)))}`;
    }
    return `${path} ${stats.mode} ${stats.size} ${stats.mtimeMs}`;
  } catch {
    // A running command has just removed it, which is a change too.
    return crypto.randomUUID();
  }
}

/** For each scratch folder in use, a text that differs whenever anything in it does. */
export function scratchStamps() {
  return new Map([...open].map((folder) => [folder, stampOf(folder)]));
}
