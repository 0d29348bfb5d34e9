/** The events of standard input and of `readline`. They run when the program's own statements have ended. */
import type { Native } from "./native.ts";

declare const native: Native;
declare const Buffer: { alloc(size: number): Uint8Array };

type Listener<T = void> = (value: T) => void;

let lineListener: Listener<string> | undefined;
let nextLineListener: Listener<string> | undefined;
let answerListener: Listener<string> | undefined;
let closeListener: Listener | undefined;
let endListener: Listener | undefined;
/** Passes on a chunk of the input, and says whether there was one. */
let sendChunk: (() => boolean) | undefined;
let isClosed = false;
let isPaused = false;
let hasEnded = false;
const tasks: Listener[] = [];

function first<T>(old: unknown, listener: T): T {
  if (old) native.stop("an event has a second listener; join the two");
  return listener;
}

export function onLine(listener: Listener<string>): void {
  lineListener = first(lineListener, listener);
}

export function onNextLine(listener: Listener<string>): void {
  nextLineListener = first(nextLineListener, listener);
}

export function onAnswer(listener: Listener<string>): void {
  answerListener ??= listener;
}

export function onClose(listener: Listener): void {
  closeListener = first(closeListener, listener);
}

export function onEnd(listener: Listener): void {
  endListener = first(endListener, listener);
}

function onChunk<T extends { length: number }>(read: (all: boolean) => T, listener: Listener<T>): void {
  sendChunk = first(sendChunk, () => {
    const chunk = read(endListener !== undefined);
    if (chunk.length > 0) listener(chunk);
    return chunk.length > 0;
  });
}

export function onText(listener: Listener<string>): void {
  onChunk((all) => native.readText(all), listener);
}

export function onData(listener: Listener<Uint8Array>): void {
  onChunk((all) => native.readBytes(all), listener);
}

export function onReadable(listener: Listener): void {
  sendChunk = first(sendChunk, () => (listener(), false));
}

export function restOfText(): string | null {
  return native.readText(true) || null;
}

export function restOfBytes(): Uint8Array | null {
  const bytes = native.readBytes(true);
  return bytes.length > 0 ? bytes : null;
}

export function readOrNull(buffer: Uint8Array): number | null {
  return native.readInput(buffer) || null;
}

export function pause(): void {
  isPaused = true;
}

export function close(): void {
  if (isClosed) return;
  isClosed = true;
  closeListener?.();
}

function withoutEnding(line: string): string {
  return line.slice(0, line.endsWith("\r\n") ? -2 : line.endsWith("\n") ? -1 : line.length);
}

export function answer(): string {
  const line = native.readLine();
  if (line === "") Deno.exit(0);
  return withoutEnding(line);
}

/** `readline()` of V8's shell. */
export function nextLine(): string | undefined {
  const line = native.readLine();
  return line === "" ? undefined : withoutEnding(line);
}

export function* lines(): Generator<string> {
  for (let line = native.readLine(); line !== ""; line = native.readLine()) yield withoutEnding(line);
  close();
}

export function* textChunks(): Generator<string> {
  yield native.readText(true);
}

export function* byteChunks(): Generator<Uint8Array> {
  yield native.readBytes(true);
}

export function joinBuffers(buffers: Uint8Array[]): Uint8Array {
  const all = Buffer.alloc(buffers.reduce((size, buffer) => size + buffer.length, 0));
  buffers.reduce((at, buffer) => (all.set(buffer, at), at + buffer.length), 0);
  return all;
}

/** Lines that have already been read are still passed on after `close`, as in Node. */
function sendLine(): boolean {
  const line = isClosed && !native.hasUnread() ? "" : native.readLine();
  const [answered, once] = [answerListener, nextLineListener];
  if (line === "") return false;
  answerListener = undefined;
  if (answered) return answered(withoutEnding(line)), true;
  nextLineListener = undefined;
  const steady = lineListener;
  once?.(withoutEnding(line));
  steady?.(withoutEnding(line));
  return true;
}

/** Runs the next event, and says whether there may be more. */
export function runEvent(): boolean {
  if (hasEnded || isPaused) return false;
  if (sendChunk ? sendChunk() : (lineListener || nextLineListener || answerListener || closeListener) && sendLine()) {
    return true;
  }
  hasEnded = true;
  endListener?.();
  close();
  return false;
}

export function later(task: Listener): void {
  native.useEvents();
  tasks.push(task);
}

/** Runs the next callback of a promise, and says whether there was one. */
export function runTask(): boolean {
  const task = tasks.shift();
  task?.();
  return task !== undefined;
}

/** After an `await` that did not wait on a promise, and so cannot tell how many callbacks would have run meanwhile. */
export function expectNoTasks(): void {
  if (tasks.length > 0) native.stop("a callback of `then` is due during this `await`; await its promise first");
}

export function runEvents(): void {
  while (runTask() || runEvent() || runTask());
}

export function hrtime(since: [number, number] = [0, 0]): [number, number] {
  const nanoseconds = Math.floor(performance.now() * 1e6) - since[0] * 1e9 - since[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
