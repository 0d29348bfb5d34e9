import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Asks a server that the test has started for a submission, as the cph-submit extension does. */
export function askForSubmission(port: number | string, headers: Record<string, string> = { "cph-submit": "true" }) {
  const options = {
    host: "127.0.0.1",
    port,
    path: "/getSubmit",
    agent: false,
    headers: { host: `localhost:${port}`, ...headers },
  };
  return new Promise<{ status?: number; body: string }>((resolve, reject) => {
    request(options, async (reply) => resolve({ status: reply.statusCode, body: await text(reply) })).on(
      "error",
      reject,
    ).end();
  });
}

/** Asks again and again, until there is one. */
export async function takeSubmission(port: number | string) {
  for (let tries = 0; tries < 1000; tries++) {
    const reply = JSON.parse((await askForSubmission(port)).body);
    if (!reply.empty) return reply;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error("there was no submission");
}
