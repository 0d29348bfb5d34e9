import { delimiter } from "node:path";
import { scratch } from "./scratch.ts";

/** A clipboard in a file, for commands that are given `env`. It stands in for each system's own program. */
export function fakeClipboard() {
  const program = '#!/bin/sh\ncat >"${0%/*}/content"';
  const folder = scratch({ xsel: program, "wl-copy": program, pbcopy: program, content: "" });
  return {
    env: { PATH: folder.path + delimiter + Deno.env.get("PATH") },
    content: () => folder.read("content"),
    [Symbol.dispose]: folder[Symbol.dispose],
  };
}
