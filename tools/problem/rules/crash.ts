import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { shown } from "../../base/places.ts";

/** An error thrown by a problem's own code, as `file:line: message`. */
export function describeCrash(error: unknown, fallbackFile: string): string {
  const { stack = "", message = error } = Object(error);
  // Deno colours the errors of its module loader, even in the middle of a file's name and line.
  const place = /(file:\/\/\S+?):(\d+):\d+/.exec(stripVTControlCharacters(String(stack)));
  const own = place && !/\/tools\/problem\/(rules\/)?\w+\.ts$/.test(place[1]);
  const where = own ? `${shown(fileURLToPath(place[1]))}:${place[2]}` : shown(fallbackFile);
  const reason = stripVTControlCharacters(String(message)).split("\n")[0]
    .replace(/not a dependency and not in import map.*/, 'is unknown; add it to "imports" in deno.json')
    .replace(/file:\/\/\/[^\s"']+/g, (url) => shown(fileURLToPath(url)));
  return `${where}: ${reason}`;
}
