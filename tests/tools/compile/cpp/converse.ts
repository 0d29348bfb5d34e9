import { assertEquals } from "@std/assert";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

/** A program that hangs is ended after so long. */
const PATIENCE_MILLISECONDS = 60_000;

/** Sends a program each line and waits for one back, which is undefined if it has ended. It must end well. */
export async function converse([program, ...args]: string[], lines: string[]) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped", signal }).spawn();
  const input = child.stdin.getWriter();
  const output = createInterface({ input: Readable.from(child.stdout) })[Symbol.asyncIterator]();
  const said = [];
  for (const line of lines) {
    await input.write(new TextEncoder().encode(`${line}\n`));
    said.push((await output.next()).value);
  }
  await input.close();
  assertEquals([(await output.next()).value, (await child.status).code], [undefined, 0]);
  return said;
}
