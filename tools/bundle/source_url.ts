/** Where Podium's own code is published. A bundle holds some of that code, and a contest may ask where it is from. */
import { join } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { PODIUM_ROOT } from "../base/places.ts";
import { decodeText } from "../base/text.ts";

/** As in `git@github.com:owner/name.git`. */
const SCP_ADDRESS = /^(?:[^@/]+@)?([^:/\\]+):(?!\/\/)\/?/;
/** A name with a top-level domain, which rules out a number and a machine's bare name. */
const DOMAIN = /\.[a-z][a-z\d-]+$/;
const PRIVATE_DOMAIN = /\.(local|localhost|localdomain|internal|intranet|lan|home|corp|private|arpa)$/;

/** The web page of a repository's address, without any credentials. A path or a private host has none. */
export function publicUrl(address: string): string | undefined {
  const url = URL.parse(address.trim().replace(/^git\+/, "").replace(SCP_ADDRESS, "ssh://$1/"));
  if (!url || !/^(https?|ssh|git):$/.test(url.protocol)) return undefined;
  const host = url.hostname.toLowerCase();
  if (!DOMAIN.test(host) || PRIVATE_DOMAIN.test(host)) return undefined;
  const origin = url.protocol.startsWith("http") ? url.origin : `https://${host}`;
  return origin + url.pathname.replace(/(\.git)?\/*$/, "");
}

function cloneOrigin(root: string): string {
  // Otherwise git would answer for a repository of the user's that holds the installation.
  if (!kindOf(join(root, ".git"))) return "";
  try {
    const args = ["config", "--get", "remote.origin.url"];
    return decodeText(new Deno.Command("git", { args, cwd: root }).outputSync().stdout);
  } catch {
    return "";
  }
}

/** `PODIUM_SOURCE_URL`, or else the public address that the Podium in `root` was cloned or packed from. */
export function sourceUrl(root: string = PODIUM_ROOT): string | undefined {
  const given = Deno.env.get("PODIUM_SOURCE_URL")?.trim();
  if (given) {
    const url = publicUrl(given);
    // It is not quoted, since it may hold a token.
    if (!url) throw new UsageError("PODIUM_SOURCE_URL is not a public address; expected one like https://host/podium");
    return url;
  }
  const { repository = "" } = readJson(join(root, "package.json")) as { repository?: string | { url: string } };
  return publicUrl(cloneOrigin(root)) ?? publicUrl(typeof repository === "string" ? repository : repository.url);
}
