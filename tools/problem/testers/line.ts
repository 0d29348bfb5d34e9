import type { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { closeSync, constants, openSync, writeSync } from "node:fs";
import { join } from "@std/path";

/** How soon to write again to a pipe that was full. */
const RETRY_MILLISECONDS = 1;
/** Any pipe takes this much whole or not at all. Deno does not say how much of a longer write went through. */
const WHOLE_WRITE_BYTES = 512;

/**
 * A two-way line to a shell script, over the named pipes `<name>.in` and `<name>.out`. Once the script has opened both,
 * it prints a line as its greeting.
 */
export class Line implements Disposable {
  /** The first line. */
  readonly greeting: Promise<string>;
  /** Settles once the script has closed its output, and all of it has been heard. */
  readonly closed: Promise<void>;
  readonly #reader;
  readonly #unsent: Uint8Array[] = [];
  #descriptor: number | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(folder: string, name: string, hear: (chunk: Uint8Array) => void) {
    const path = join(folder, name);
    // Open for reading too, so that neither opening nor writing depends on whether the script is there.
    this.#descriptor = openSync(`${path}.in`, constants.O_RDWR | constants.O_NONBLOCK);
    // Deno would hold one of its few blocking threads to read a named pipe, and run out of them with many jobs.
    this.#reader = spawn("cat", [`${path}.out`], { stdio: ["ignore", "pipe", "ignore"] });
    this.closed = new Promise((resolve) => this.#reader.stdout.on("end", resolve).on("error", () => resolve()));
    this.greeting = new Promise((resolve) => {
      this.#reader.stdout.once("data", (first: Buffer) => {
        // A pipe delivers a short write in one piece.
        const end = first.indexOf("\n") + 1;
        resolve(first.subarray(0, end).toString().trim());
        if (end < first.length) hear(first.subarray(end));
        this.#reader.stdout.on("data", hear);
      });
    });
  }

  /** Sends without waiting; what the script has not read yet is held in memory. */
  send(chunk: Uint8Array): void {
    if (chunk.length > 0) this.#enqueue(chunk);
  }

  /** Ends the script's input, after what has been sent. */
  hangUp(): void {
    // A pipe that nobody holds open loses its content, so wait for the script. An empty chunk marks the end.
    this.greeting.then(() => this.#enqueue(new Uint8Array()));
  }

  #enqueue(chunk: Uint8Array): void {
    if (this.#descriptor !== undefined && this.#unsent.push(chunk) === 1) this.#flush();
  }

  #flush(): void {
    try {
      for (; this.#unsent.length > 0; this.#unsent.shift()) {
        if (this.#unsent[0].length === 0) return this.#close();
        while (this.#unsent[0].length > 0) {
          const sent = writeSync(this.#descriptor!, this.#unsent[0].subarray(0, WHOLE_WRITE_BYTES));
          this.#unsent[0] = this.#unsent[0].subarray(sent);
        }
      }
    } catch (error) {
      if ((error as { code?: string }).code !== "EAGAIN") throw error;
      this.#retry = setTimeout(() => this.#flush(), RETRY_MILLISECONDS);
    }
  }

  #close(): void {
    clearTimeout(this.#retry);
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  [Symbol.dispose](): void {
    this.#close();
    this.#reader.stdout.destroy();
    this.#reader.kill("SIGKILL");
  }
}
