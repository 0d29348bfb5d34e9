/** `podium/host/process.ts`, on the runtime's own streams. */
import type { Native } from "../native.ts";

declare const native: Native;

export function readInput(buffer: Uint8Array): number {
  return native.readInto(buffer);
}

export function writeOutput(text: string): void {
  native.print(1, text);
  native.flush();
}

export function writeBytes(bytes: Uint8Array, length: number): void {
  native.printBytes(1, bytes.subarray(0, length));
}

export function decodeText(bytes: Uint8Array, start: number, end: number): string {
  return native.decode(bytes.subarray(start, end));
}

export function log(line: string): void {
  native.print(2, line);
  native.print(2, "\n");
}

export function fail(message: string): never {
  log(message);
  native.exit(2);
}

export function clock(): number {
  return native.uptime();
}

export function setting(name: string): string {
  return native.environment(`PODIUM_${name}`) || native.baked(name);
}
