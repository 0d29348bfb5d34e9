/** Pipes that never block, and `poll` to wait for several at once. */
import { closeSync, constants, openSync } from "node:fs";
import { libc } from "./libc.ts";

const CHUNK_BYTES = 65536;
const [POLLIN, POLLOUT, POLLERR] = [1, 4, 8];

const buffer = new Uint8Array(CHUNK_BYTES);
/** An array of `struct pollfd`: a descriptor, then the events to wait for and those that happened, in 16 bits each. */
const watched = new Int32Array(32);

/** One end of a pipe. */
abstract class Pipe {
  /** -1 once it is closed, which `poll` passes over. */
  descriptor: number;
  /** What the last {@linkcode poll} saw. */
  events = 0;

  constructor(path: string, access: number) {
    try {
      this.descriptor = openSync(path, access | constants.O_NONBLOCK);
    } catch (error) {
      // The process at the other end has just gone.
      if (!["ENOENT", "ENXIO", "ESRCH"].includes((error as { code: string }).code)) throw error;
      this.descriptor = -1;
    }
  }

  get closed(): boolean {
    return this.descriptor < 0;
  }

  close(): void {
    if (!this.closed) closeSync(this.descriptor);
    this.descriptor = -1;
  }

  abstract awaited(): number;
}

/** The end that is read. */
export class Source extends Pipe {
  #ignored = false;

  constructor(path: string) {
    super(path, constants.O_RDONLY);
  }

  /** What has arrived, valid until the next read of any source. It is empty if nobody holds the other end. */
  read(): Uint8Array | undefined {
    if (this.#ignored) return undefined;
    const count = this.closed ? 0 : libc.read(this.descriptor, buffer, BigInt(CHUNK_BYTES));
    return count < 0 ? undefined : buffer.subarray(0, count);
  }

  /** Reads no more, yet keeps the pipe open. */
  ignore(): void {
    this.#ignored = true;
  }

  awaited(): number {
    return this.#ignored ? 0 : POLLIN;
  }
}

/** The end that is written. What the pipe has no room for is held in memory. */
export class Sink extends Pipe {
  readonly #unsent: Uint8Array[] = [];
  #ending = false;

  /** A `named` pipe is opened for reading too, so that it does not matter whether its reader is there yet. */
  constructor(path: string, kind: "named" | "anonymous") {
    super(path, kind === "named" ? constants.O_RDWR : constants.O_WRONLY);
  }

  send(chunk: Uint8Array): void {
    if (this.closed || this.#ending) return;
    const sent = this.#unsent.length > 0 ? 0 : this.#write(chunk);
    if (sent < chunk.length) this.#unsent.push(chunk.slice(sent));
  }

  /** Closes it once all has been sent. */
  end(): void {
    this.#ending = true;
    this.flush();
  }

  /** Sends what is held, as far as there is room. */
  flush(): void {
    if (this.events & POLLERR) this.close();
    while (!this.closed && this.#unsent.length > 0) {
      this.#unsent[0] = this.#unsent[0].subarray(this.#write(this.#unsent[0]));
      if (this.#unsent[0].length > 0) return;
      this.#unsent.shift();
    }
    if (this.#ending) this.close();
  }

  awaited(): number {
    return this.#unsent.length > 0 ? POLLOUT : 0;
  }

  #write(chunk: Uint8Array): number {
    return Math.max(0, libc.write(this.descriptor, chunk as Uint8Array<ArrayBuffer>, BigInt(chunk.length)));
  }
}

/** Waits until one of `pipes` is ready, and sets the `events` of each. Returns false if the time ran out first. */
export function poll(pipes: Pipe[], milliseconds: number): boolean {
  pipes.forEach((pipe, i) => {
    watched[2 * i] = pipe.awaited() ? pipe.descriptor : -1;
    watched[2 * i + 1] = pipe.awaited();
  });
  const ready = libc.poll(watched, BigInt(pipes.length), milliseconds);
  pipes.forEach((pipe, i) => pipe.events = watched[2 * i + 1] >>> 16);
  return ready > 0;
}
