/** The program that answers one request on a host. It is bundled and shipped, so it uses only Node's built-ins. */
import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { execute } from "../../process/execute.ts";
import { type Greeting, REPLY_MARK, type Request, ROOT_MARK, type RunReply, RUNTIME_MARK } from "./messages.ts";

const HEARTBEAT_MILLISECONDS = 200;

function install({ files, folders }: Request & { kind: "install" }, root: string): void {
  const draft = mkdtempSync(`${root}-`);
  for (const folder of [...folders, ...files.map(({ path }) => dirname(path))]) {
    mkdirSync(join(draft, folder), { recursive: true });
  }
  for (const { path, executable, content } of files) {
    writeFileSync(join(draft, path), Buffer.from(content, "base64"), { mode: executable ? 0o755 : 0o644 });
  }
  try {
    renameSync(draft, root);
  } catch (error) {
    // Hosts may share a home folder, and another has been quicker.
    if (!existsSync(root)) throw error;
  }
}

async function run({ id, program, input, limits }: Request & { kind: "run" }, root: string): Promise<RunReply> {
  // ssh tells a command nothing when the connection ends. A failed write does, and the solver must then end too.
  const cancel = new AbortController();
  process.stdout.on("error", () => cancel.abort());
  for (const signal of ["SIGTERM", "SIGHUP", "SIGINT"]) process.on(signal, () => cancel.abort());
  const heartbeat = setInterval(() => process.stdout.write("\n"), HEARTBEAT_MILLISECONDS);
  const runtime = process.versions.deno
    ? [process.execPath, "run", "-A", "--quiet", "--no-config"]
    : [process.execPath];
  const argv = program.argv.flatMap((word) => word === RUNTIME_MARK ? runtime : word.replaceAll(ROOT_MARK, root));
  const folder = program.folder?.replace(ROOT_MARK, root) ?? root;
  try {
    const execution = await execute({ program: { ...program, argv, folder }, input, limits, signal: cancel.signal });
    const stdout = Buffer.from(execution.stdout).toString("base64");
    return { id, execution: { ...execution, stdout, stderr: execution.stderr.replaceAll(root, "") } };
  } finally {
    clearInterval(heartbeat);
  }
}

async function answer(root: string): Promise<Greeting | RunReply> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk);
  const request: Request = JSON.parse(Buffer.concat(chunks).toString());
  if (request.kind === "install") install(request, root);
  if (!existsSync(root)) throw new Error("the shipped files have gone");
  if (request.kind === "run") return run(request, root);
  return { cores: cpus().length || 1, system: `${process.platform} ${process.arch}` };
}

answer(join(process.argv[2], "files")).then(
  (reply) => process.stdout.write(`\n${REPLY_MARK}${JSON.stringify(reply)}\n`),
  (error) => {
    process.stderr.write(`${error.message}\n`);
    process.exit(1);
  },
);
