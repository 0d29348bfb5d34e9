/** `Bun`, for the standard streams. */
import { checkStdin, sendCounted, streamOf } from "./files.ts";
import type { Any, Native } from "./native.ts";
import { promiseOf } from "./promise.ts";
import { readable, Response } from "./streams.ts";

declare const native: Native;

function output(fd: number): Any {
  return { fd, writer: () => ({ write: (data: Any) => sendCounted(fd, data), flush(): void {}, end(): void {} }) };
}

export const Bun = {
  stdin: new Response(readable),
  stdout: output(1),
  stderr: output(2),
  file(path: Any): Response {
    checkStdin(path);
    return Bun.stdin;
  },
  write: (file: Any, data: Any): Any => promiseOf(sendCounted(streamOf(file.fd ?? file), data)),
  nanoseconds: (): number => native.floor(native.uptime() * 1e9),
};
