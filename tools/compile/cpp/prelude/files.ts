/** The only files that a compiled program has: its three standard streams. */
import { bytesOf } from "./array_buffer.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

function isStdin(file: Any): boolean {
  return file === 0 || file === "/dev/stdin" || file === "/dev/fd/0" || file === "/proc/self/fd/0" ||
    file === "dev/stdin" || file === "./dev/stdin" || file === "../dev/stdin";
}

/** Refuses a literal name of another file. One that is computed is found missing when the program runs. */
export function checkStdin(file: Any): void {
  if (typeof file === "object" ? file.fd === 0 : isStdin(file)) return;
  if (native.isConstant(file, file)) {
    native.refuse('a file is read; read standard input, as in `readFileSync(0, "utf8")`');
  }
  native.fail(Failure.Error, `ENOENT: no such file or directory, open '${file}'`);
}

export function exists(file: Any): boolean {
  return typeof file === "string" && native.hasAt(file, "/dev/", 0) && isStdin(file);
}

/** The stream that a path or a descriptor names. */
export function streamOf(file: Any): number {
  if (file === 1 || file === "/dev/stdout") return 1;
  if (file === 2 || file === "/dev/stderr") return 2;
  if (native.isConstant(file, file)) native.refuse("a file is written; write to standard output with `console.log`");
  native.fail(Failure.Error, `EACCES: permission denied, open '${file}'`);
}

/** Writes a string, or the bytes of a typed array or a buffer. */
export function send(stream: number, data: Any): void {
  if (typeof data === "string") native.print(stream, data);
  else native.printBytes(stream, bytesOf(data));
}

/** The same, giving the number of bytes. */
export function sendCounted(stream: number, data: Any): number {
  send(stream, data);
  return (typeof data === "string" ? native.encode(data) : bytesOf(data)).length;
}

/** The next line of input without its ending, or undefined at the end. */
export function readLine(): string | undefined {
  const line = native.readLine();
  const ending = native.hasAt(line, "\r\n", line.length - 2) ? 2 : native.hasAt(line, "\n", line.length - 1) ? 1 : 0;
  return line === "" ? native.missing() : native.part(line, 0, line.length - ending);
}
