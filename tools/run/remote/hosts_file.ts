import { UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { readText } from "../../base/text.ts";

/** No prompt may stall a run, and a machine that goes silent must count as dead within seconds. */
const SSH_OPTIONS = "-o BatchMode=yes -o ConnectTimeout=10 -o ServerAliveInterval=5 -o ServerAliveCountMax=3";
const MAX_SLOTS = 1024;

/** One machine. */
export interface Host {
  /** As the user wrote it, without the slots. */
  name: string;
  /** As GNU parallel takes it. */
  login: string;
  /** Cases to run at once, if the file says. */
  slots?: number;
}

/** Reads a file of GNU parallel's logins: `[slots/][ssh options ][user@]host[:port]`, or `:` for this machine. */
export function readHosts(path: string): Host[] {
  const hosts = new Map<string, Host>();
  readText(path).split("\n").forEach((text, index) => {
    const line = text.replace(/(^|\s)#.*/, "").trim();
    if (line === "") return;
    const refuse = (why: string): UsageError => new UsageError(`${shown(path)}:${index + 1}: found "${line}", ${why}`);
    const [, slots, command, address] = /^(?:(\d+)\/)?(?:(.*\S)\s+)?(\S*)$/.exec(line)!;
    if (!/^(:|\w[\w.@:%-]*)$/.test(address) || (command && !/ssh/.test(command))) {
      throw refuse("expected one login, as in 8/user@host or 4/ssh -p 2222 host");
    }
    if (slots && !(Number(slots) >= 1 && Number(slots) <= MAX_SLOTS)) throw refuse(`expected 1 to ${MAX_SLOTS} slots`);
    const name = line.replace(/^\d+\//, "");
    if (hosts.has(name)) throw refuse("which is listed twice");
    // ssh keeps the first value of an option, so the user's own come first.
    const options = !command || /^(\S*\/)?ssh(\s|$)/.test(command) ? ` ${SSH_OPTIONS}` : "";
    const login = address === ":" ? address : `${command ?? "ssh"}${options} ${address}`;
    hosts.set(name, { name, login, slots: slots ? Number(slots) : undefined });
  });
  if (hosts.size === 0) throw new UsageError(`${shown(path)}: no hosts; expected one login per line, as in user@host`);
  return [...hosts.values()];
}
