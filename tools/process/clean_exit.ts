/**
 * Has a program in Deno end by `process.exit`, after its own last listener. Deno's orderly end frees memory that V8's
 * optimiser may still be reading on another thread, so now and then a correct program would die of SIGSEGV.
 *
 * Its text is also sent to hosts, so it uses nothing outside itself.
 */
export function exitBeforeTeardown(): void {
  if (!("Deno" in globalThis)) return;
  const leave = (): never => globalThis.process.exit();
  addEventListener("beforeunload", () => {
    removeEventListener("unload", leave);
    addEventListener("unload", leave);
  });
}
