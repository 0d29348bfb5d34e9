/** The exit code after Ctrl-C. */
export const INTERRUPTED = 130;

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const PARENT_LOOK_MILLISECONDS = 250;

let controller: AbortController | undefined;

/**
 * Takes over Ctrl-C and the other polite ways to end a process: from the first call they abort the returned signal.
 * The caller must then wind up, by throwing the signal's reason or returning {@linkcode INTERRUPTED}.
 */
export function interruption(): AbortSignal {
  if (controller) return controller.signal;
  controller = new AbortController();
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, interrupt);
  return controller.signal;
}

/** Asks the work that listens to {@linkcode interruption}, if there is any, to wind up. */
export function interrupt(): void {
  controller?.abort();
}

/** For a process whose parent only stands for it: `kill -9` is the one signal that the parent cannot pass on. */
export function endWithParent(): void {
  const parent = Deno.ppid;
  Deno.unrefTimer(setInterval(() => Deno.ppid === parent || Deno.kill(Deno.pid, "SIGTERM"), PARENT_LOOK_MILLISECONDS));
}

/** Whether the user has asked to stop. */
export function wasInterrupted(): boolean {
  return controller?.signal.aborted ?? false;
}
