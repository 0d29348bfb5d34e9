/**
 * Runs a script in a thread, for the sake of its stack. Windows counts all of a thread's stack as used memory, so the
 * first one is modest. If it overflows, the script starts over with a larger one: it is given the input that it had
 * read, and what it had printed is not printed again.
 *
 * @module
 */

/** Runs first in the thread. A thread's own streams would hold back an interactive solution's output. */
const STREAMS = `function () {
    const fs = require("fs"), { Readable, Writable } = require("stream");
    const patiently = (call) => {
      for (;;) {
        try {
          return call();
        } catch (error) {
          if (error.code === "EOF") return 0;
          if (error.code !== "EAGAIN") throw error;
        }
      }
    };
    const output = (fd) => new Writable({
      write(bytes, _, done) {
        for (let sent = 0; sent < bytes.length;) sent += patiently(() => fs.writeSync(fd, bytes, sent));
        done();
      },
    });
    const input = new Readable({
      // Only once the program has dealt with what it has, since reading blocks.
      read: function fill() {
        setImmediate(() => {
          if (input.destroyed) return;
          if (input.readableFlowing === false && !input.listenerCount("readable")) return input.once("resume", fill);
          const bytes = Buffer.allocUnsafe(65536), count = patiently(() => fs.readSync(0, bytes));
          input.push(count ? bytes.subarray(0, count) : null);
        });
      },
    });
    Object.entries({ stdin: input, stdout: output(1), stderr: output(2) }).forEach(([name, stream], fd) => {
      Object.defineProperty(process, name, { value: Object.assign(stream, { fd }) });
    });
  }`;

/** Runs in the thread too. It repeats the reads and writes of the last attempt, and hands its own to the next. */
const REPLAY = `function () {
    const fs = require("fs"), { parentPort, workerData: past } = require("worker_threads");
    const { readSync, readFileSync, writeSync } = fs, input = [Buffer.from(past.input)];
    let unread = input[0], printed = 0;
    fs.readSync = (fd, view, ...rest) => {
      if (fd !== 0) return readSync(fd, view, ...rest);
      const { offset = 0, length } = Object(rest[0]) === rest[0] ? rest[0] : { offset: rest[0] || 0, length: rest[1] };
      const room = Buffer.from(view.buffer, view.byteOffset + offset, length ?? view.byteLength - offset);
      const count = unread.length ? unread.copy(room) : readSync(0, room, 0, room.length, null);
      if (unread.length) unread = unread.subarray(count);
      else input.push(Buffer.from(room.subarray(0, count)));
      return count;
    };
    fs.readFileSync = (path, options) => {
      if (path !== 0 && path !== "/dev/stdin") return readFileSync(path, options);
      const bytes = readFileSync(0), encoding = options?.encoding ?? options;
      return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
    };
    fs.writeSync = (fd, data, ...rest) => {
      if (fd !== 1) return writeSync(fd, data, ...rest);
      const bytes = typeof data === "string" ? Buffer.from(data, rest[1])
        : Buffer.from(data.buffer, data.byteOffset + (rest[0] || 0), rest[1] ?? data.byteLength - (rest[0] || 0));
      const repeated = Math.max(0, Math.min(bytes.length, past.printed - printed));
      const count = repeated + (repeated < bytes.length ? writeSync(1, bytes, repeated) : 0);
      printed += count;
      return count;
    };
    process.on("uncaughtExceptionMonitor", (error) => {
      if (!past.mayGrow || error?.message !== "Maximum call stack size exceeded") return;
      parentPort.postMessage({ input: Buffer.concat(input), printed: Math.max(printed, past.printed) });
      process.removeAllListeners("exit").exit();
    });
  }`;

/** `script`, run with stacks of these megabytes in turn. Deno, Bun and a Node that was given a stack run it as it is. */
export function inThread(script: string, stacks: number[]): string {
  const growth = stacks.length > 1 ? ", or if that overflows, again with more" : "";
  return `// Node's stack is small, so the program below runs in a thread that has ${stacks[0]} MB${growth}.
(function (program) {
  if (process.versions.deno || process.versions.bun || /stack.size/.test(process.execArgv)) return program();
  const steps = [${[...stacks.length > 1 ? [REPLAY] : [], STREAMS, "program"].join(", ")}];
  const { Worker } = typeof require === "function" ? require("worker_threads") : process.getBuiltinModule("worker_threads");
  const code = \`process.argv = \${JSON.stringify(process.argv)}; \${steps.map((step) => \`(\${step})();\`).join("")}\`;
  (function attempt([stackSizeMb, ...larger], past) {
    const workerData = { ...past, mayGrow: larger.length > 0 };
    let overflow;
    new Worker(code, { eval: true, stdout: true, stderr: true, workerData, resourceLimits: { stackSizeMb } })
      .on("message", (message) => overflow = message)
      .on("exit", (status) => overflow ? attempt(larger, overflow) : process.exitCode = status);
  })([${stacks.join(", ")}], { input: [], printed: 0 });
})(function () {
${script}});
`;
}
