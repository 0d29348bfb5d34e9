import process from "node:process";

/** A throttle such as cpulimit suspends a process all the time, and must not keep it at one case for ever. */
const MAX_ATTEMPTS = 5;

let resumptions = 0;
if (process.platform !== "win32") process.on("SIGCONT", () => resumptions++);

/** Does timed work, and does it again if this process was suspended meanwhile, as by Ctrl-Z, since clocks run on. */
export async function repeatIfSuspended<T>(work: () => Promise<T>): Promise<T> {
  for (let attempt = 1;; attempt++) {
    const before = resumptions;
    const result = await work();
    if (resumptions === before || attempt === MAX_ATTEMPTS) return result;
  }
}
