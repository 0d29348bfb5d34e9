import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { readBytes } from "../../base/files.ts";
import { toJavaScript } from "../../compile/js/javascript.ts";
import { exitBeforeTeardown } from "../../process/clean_exit.ts";
import type { Program } from "../../process/execute.ts";
import type { SnapshotCopy } from "../../solver/snapshot/copy.ts";
import { copyOf, programIn, type Snapshot, type SolverCommand } from "../../solver/snapshot/snapshot.ts";
import { type Request, ROOT_MARK, RUNTIME_MARK } from "./messages.ts";

/** What each host is sent, once. */
export interface Shipment {
  /** The runner's code, and on the last line the request that installs the solvers. */
  text: string;
  programs: Map<SolverCommand, Program>;
  /** Whether it holds machine code. */
  hasBinary: boolean;
}

/** Packs the runner and some solvers: a TypeScript solver as its bundle, a native one as its binary, others as they are. */
export async function shipmentOf(solvers: Snapshot[], copy: SnapshotCopy): Promise<Shipment> {
  const request: Request = { kind: "install", folders: [], files: [] };
  const add = (path: string, content: string | Uint8Array, executable = false): void => {
    request.files.push({ path: copyOf("/", path), executable, content: Buffer.from(content).toString("base64") });
  };
  const programs = new Map<SolverCommand, Program>();
  for (const { command, files } of solvers) {
    if (programs.has(command)) continue;
    if (command.kind === "js") {
      const bundle = `${command.entry}.bundle.cjs`;
      const { code } = await toJavaScript(copyOf(copy.root, command.entry), { platform: "node" });
      add(bundle, `${code}\n;(${exitBeforeTeardown})();\n`);
      programs.set(command, { argv: [RUNTIME_MARK, copyOf(ROOT_MARK, bundle)], environment: { NO_COLOR: "1" } });
      continue;
    }
    for (const { path, content, executable } of files) {
      if (command.kind === "command" || path === command.binary) add(path, content, executable);
    }
    if (command.kind === "command") {
      request.folders.push(copyOf("/", command.folder));
      for (const path of command.data) if (!files.some((file) => file.path === path)) add(path, readBytes(path));
    }
    const remote = command.kind === "command" ? { ...command, inCopy: true } : command;
    programs.set(command, programIn({ command: remote, files }, ROOT_MARK).program);
  }
  const runner = await toJavaScript(fileURLToPath(new URL("runner.ts", import.meta.url)), { platform: "node" });
  const hasBinary = solvers.some(({ files }) => files.some(({ label, executable }) => label === null && executable));
  return { text: `${runner.code}\n${JSON.stringify(request)}\n`, programs, hasBinary };
}
