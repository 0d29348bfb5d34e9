import { Buffer } from "node:buffer";
import { MAX_FILE_BYTES, tooLarge } from "../base/files.ts";
import { decodeText } from "../base/text.ts";
import { endsWithin } from "../base/wait.ts";
import type { Referee } from "../problem/problem.ts";

/** A stream that has nothing ready within this time may be waiting for us. */
const PAUSE_SECONDS = 0.001;

/** Reads one input from stdin. A tester may keep the stream open, so it stops as soon as the rules have all they need. */
export async function readStdin(referee: Referee): Promise<string> {
  const chunks: Uint8Array[] = [];
  const text = (): string => decodeText(Buffer.concat(chunks));
  const reader = Deno.stdin.readable.getReader();
  for (let bytes = 0; bytes <= MAX_FILE_BYTES;) {
    const next = reader.read();
    if (!await endsWithin(PAUSE_SECONDS, next) && referee.isDecided?.(text())) return text();
    const { value } = await next;
    if (!value) return text();
    chunks.push(value);
    bytes += value.length;
  }
  throw tooLarge("stdin");
}
