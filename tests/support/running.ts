import { until } from "./program.ts";

/** Follows a command that goes on running. At the end of the block it is stopped, if it has not ended. */
export function follow(child: Deno.ChildProcess) {
  let text = "";
  const reading = [child.stdout, child.stderr].map(async (stream) => {
    for await (const chunk of stream.pipeThrough(new TextDecoderStream())) text += chunk;
  });
  let hasEnded = false;
  const ended = Promise.all([child.status, child.stdin.close(), ...reading]).then(([{ code }]) => {
    hasEnded = true;
    return { code, text };
  });
  const stop = () => (hasEnded || child.kill("SIGINT"), ended);
  return {
    ended,
    stop,
    /** Waits until its output on either stream matches. */
    async printed(pattern: RegExp) {
      await until(() => pattern.test(text) || hasEnded);
      return pattern.exec(text) ?? Promise.reject(new Error(`it ended without printing ${pattern}:\n${text}`));
    },
    [Symbol.asyncDispose]: async () => void await stop(),
  };
}
