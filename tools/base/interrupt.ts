/** The exit code after Ctrl-C. */
export const INTERRUPTED = 130;

let controller: AbortController | undefined;

/**
 * Takes over Ctrl-C and the other polite ways to end a process: from the first call they abort the returned signal.
 * The caller must then wind up, by throwing the signal's reason or returning {@linkcode INTERRUPTED}.
 */
export function interruption(): AbortSignal {
  if (controller) return controller.signal;
  const own = controller = new AbortController();
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) Deno.addSignalListener(signal, () => own.abort());
  return own.signal;
}

/** Whether the user has asked to stop. */
export function wasInterrupted(): boolean {
  return controller?.signal.aborted ?? false;
}
