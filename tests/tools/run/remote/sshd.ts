import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { userInfo } from "node:os";
import { dirname } from "@std/path";
import { pathOf } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";

function descendants(pid: number): number[] {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,comm="], { encoding: "utf8" }).trim().split("\n");
  const found = [pid];
  for (const parent of found) {
    for (const [child, itsParent, name] of rows.map((row) => row.trim().split(/\s+/))) {
      if (Number(itsParent) === parent && name.includes("sshd")) found.push(Number(child));
    }
  }
  return found;
}

/** A real sshd on loopback, with keys and settings of its own. Its sessions see `HOST_NAME` and `environment`. */
export async function startSshd(name: string, environment: Record<string, string> = {}) {
  const folder = scratch();
  const key = folder.join("key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = listener.addr;
  listener.close();
  const path = `${dirname(pathOf("node")!)}:/usr/bin:/bin`;
  // HOME keeps the login shell away from the user's own start-up files.
  const variables = {
    HOST_NAME: name,
    HOME: folder.path,
    PODIUM_CACHE: folder.join("cache"),
    PATH: path,
    ...environment,
  };
  folder.write(
    "sshd_config",
    [
      `ListenAddress 127.0.0.1:${port}`,
      `HostKey ${key}`,
      `AuthorizedKeysFile ${key}.pub`,
      `SetEnv ${Object.entries(variables).map((pair) => pair.join("=")).join(" ")}`,
      ...["PidFile none", "StrictModes no", "UsePAM no", "PermitUserRC no", "PasswordAuthentication no"],
    ].join("\n"),
  );
  folder.write("known_hosts", `[127.0.0.1]:${port} ${folder.read("key.pub")}`);
  folder.write(
    "ssh_config",
    [
      `Port ${port}`,
      `IdentityFile ${key}`,
      `UserKnownHostsFile ${folder.join("known_hosts")}`,
      ...["IdentitiesOnly yes", "IdentityAgent none", "KexAlgorithms curve25519-sha256"],
    ].join("\n"),
  );
  // Run as root, sshd wants the folder that its service would have made.
  if (Deno.uid() === 0) Deno.mkdirSync("/run/sshd", { recursive: true });
  const server = spawn(pathOf("sshd")!, ["-D", "-e", "-f", folder.join("sshd_config")], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [greeting] = await once(server.stderr, "data");
  if (!String(greeting).includes("listening")) throw new Error(String(greeting));
  let killed = false;
  /** Ends the server and its connections at once, as a crash would. */
  function kill() {
    if (!killed) {
      for (const pid of descendants(server.pid!)) {
        try {
          Deno.kill(pid, "SIGKILL");
        } catch {
          // That connection has just ended.
        }
      }
    }
    killed = true;
  }
  return {
    login: `ssh -F ${folder.join("ssh_config")} ${userInfo().username}@127.0.0.1`,
    /** The shipments that are on it now. */
    shipped: () => [...Deno.readDirSync(folder.join("cache/shipped"))],
    kill,
    [Symbol.dispose]() {
      kill();
      server.stderr.destroy();
      folder[Symbol.dispose]();
    },
  };
}
