/** A server for the Competitive Companion browser extension, which posts each problem as JSON to a few local ports. */
import * as v from "valibot";
import { messageOf, UsageError } from "../base/errors.ts";
import { LIMIT, someFields, validated } from "../problem/schema.ts";
import { pageBehind, serveOnLoopback } from "./loopback.ts";
import { Mailbox, SUBMIT_PORT } from "./mailbox.ts";

/** The extension sends to each of these without being set up. Those of popular editors come last. */
export const COMPANION_PORTS: readonly number[] = [10043, 10042, 6174, 4244, 1327, 10045, SUBMIT_PORT];
export const MAX_REQUEST_MEGABYTES = 16;
const MAX_SAMPLES = 1000;

const TEXT = v.string("text");
const STREAM = v.nullish(someFields({ type: TEXT, fileName: v.nullish(TEXT) }, "an object"));
const PROBLEM = someFields({
  name: TEXT,
  group: v.nullish(TEXT),
  url: v.nullish(TEXT),
  interactive: v.nullish(v.boolean("true or false")),
  // Where a statement gives no limit, the extension may send 0 or null.
  timeLimit: v.nullish(v.union([v.literal(0), LIMIT], "milliseconds")),
  memoryLimit: v.nullish(v.union([v.literal(0), LIMIT], "megabytes")),
  tests: v.pipe(
    v.array(someFields({ input: TEXT, output: TEXT }, "an object with input and output"), "a list of samples"),
    v.maxLength(MAX_SAMPLES, `at most ${MAX_SAMPLES} samples`),
  ),
  input: STREAM,
  output: STREAM,
  batch: v.nullish(someFields({ id: TEXT, size: v.number("a number") }, "an object with id and size")),
}, "a problem");

/** A problem as the extension sends it. */
export type SentProblem = v.InferInput<typeof PROBLEM>;

/** What a server does with requests. */
export interface Handlers {
  /** May throw a usage error, which refuses the request. */
  onProblem(problem: SentProblem): void;
  onRefusal(reason: string): void;
}

/** The body, or `undefined` as soon as it is known to be too large. */
async function bodyOf(request: Request): Promise<string | undefined> {
  let room = MAX_REQUEST_MEGABYTES * 2 ** 20;
  if (Number(request.headers.get("content-length")) > room) return undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of request.body ?? []) {
    if ((room -= chunk.length) < 0) return undefined;
    chunks.push(chunk);
  }
  return await new Blob(chunks).text();
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new UsageError("the request is not JSON");
  }
}

async function respond(request: Request, { onProblem, onRefusal }: Handlers): Promise<Response> {
  const refuse = (status: number, reason: string): Response => {
    onRefusal(reason.slice(0, 300));
    return new Response(`${reason.slice(0, 300)}\n`, { status });
  };
  // Any page that the user has open can post to this port, but it cannot hide where it is from.
  const page = pageBehind(request);
  if (page !== undefined) return refuse(403, `the request is from a web page, ${page}`);
  if (request.method !== "POST") return new Response("Podium is waiting for a POST.\n", { status: 405 });
  try {
    const body = await bodyOf(request);
    if (body === undefined) return refuse(413, `the request is larger than the limit of ${MAX_REQUEST_MEGABYTES} MB`);
    onProblem(validated("the request", PROBLEM, parsed(body)));
    return new Response("Received.\n");
  } catch (error) {
    return refuse(error instanceof UsageError ? 400 : 500, messageOf(error));
  }
}

/** Serves on the loopback address, at the first of `ports` that is free. It passes on what `submit` leaves with it. */
export function serveCompanion(ports: readonly number[], handlers: Handlers): Deno.HttpServer<Deno.NetAddr> {
  const mailbox = new Mailbox();
  for (const port of ports) {
    const server = serveOnLoopback(
      port,
      async (request) => mailbox.answer(request) ?? await mailbox.accept(request) ?? await respond(request, handlers),
    );
    if (server) return server;
  }
  throw new UsageError(
    `${ports.length > 1 ? "ports" : "port"} ${ports.join(", ")}: in use; choose another with --port`,
  );
}
