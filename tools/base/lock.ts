import { dirname } from "@std/path";

/** Takes a lock that the system drops when this process ends, however it ends. `undefined` if another process has it. */
export function tryLock(path: string): Disposable | undefined {
  Deno.mkdirSync(dirname(path), { recursive: true });
  const file = Deno.openSync(path, { create: true, write: true });
  if (file.tryLockSync(true)) return file;
  file.close();
}
