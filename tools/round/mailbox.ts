/** Hands a submission to the cph-submit browser extension, which asks a local port for one every few seconds. */
import { UsageError } from "../base/errors.ts";
import { isFromExtension, serveOnLoopback } from "./loopback.ts";

export const SUBMIT_PORT = 27121;
/** Where one Podium leaves a submission with another that holds the port. */
const HAND_OVER_PATH = "/podium";
const GREETING = "Podium takes submissions here.\n";
const GREETING_MILLISECONDS = 3000;

/** What the extension needs to fill in the judge's form. */
export interface Parcel {
  url: string;
  problemName: string;
  sourceCode: string;
  /** As Codeforces numbers its languages. */
  languageId: number;
}

/** Submissions that wait for the extension. Each is given out once. */
export class Mailbox {
  readonly #waiting = new Map<Parcel, () => void>();

  /** Says whether the extension took `parcel`. It is withdrawn when `signal` aborts. */
  offer(parcel: Parcel, signal: AbortSignal): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const withdraw = (): void => (this.#waiting.delete(parcel), resolve(false));
    this.#waiting.set(parcel, () => resolve(true));
    if (signal.aborted) withdraw();
    signal.addEventListener("abort", withdraw);
    return promise;
  }

  /** The reply to the extension's question, or `undefined` for a request about something else. */
  answer(request: Request): Response | undefined {
    if (request.method !== "GET" || new URL(request.url).pathname !== "/getSubmit") return undefined;
    // A page cannot add this header without asking leave, which it is never given.
    if (request.headers.get("cph-submit") !== "true" || !isFromExtension(request)) {
      return new Response("Only the cph-submit extension may ask.\n", { status: 403 });
    }
    const headers = { "cache-control": "no-store" };
    for (const [parcel, onTaken] of this.#waiting) {
      this.#waiting.delete(parcel);
      onTaken();
      return Response.json({ ...parcel, empty: false }, { headers });
    }
    return Response.json({ empty: true }, { headers });
  }

  /** The reply to another Podium, whose body comes once its submission is taken; `undefined` for any other request. */
  async accept(request: Request): Promise<Response | undefined> {
    if (new URL(request.url).pathname !== HAND_OVER_PATH) return undefined;
    // A browser names the origin of every POST.
    if (request.headers.has("origin") || !isFromExtension(request)) return new Response(null, { status: 403 });
    if (request.method !== "POST") return new Response(GREETING);
    const parcel = await request.json().catch(() => undefined);
    if (typeof parcel?.sourceCode !== "string") return new Response(null, { status: 400 });
    const hangUp = new AbortController();
    const taken = this.offer(parcel, hangUp.signal);
    const body = new ReadableStream({
      async pull(stream): Promise<void> {
        if (!await taken) return;
        stream.enqueue(new TextEncoder().encode("true"));
        stream.close();
      },
      cancel: () => hangUp.abort(),
    });
    return new Response(body);
  }
}

async function handOver(parcel: Parcel, port: number, signal: AbortSignal): Promise<boolean> {
  const url = `http://127.0.0.1:${port}${HAND_OVER_PATH}`;
  const asking = { redirect: "error", signal: AbortSignal.timeout(GREETING_MILLISECONDS) } as const;
  const greeting = await fetch(url, asking).then((reply) => reply.text()).catch(() => "");
  if (greeting !== GREETING) {
    throw new UsageError(
      `port ${port} is in use, perhaps by an editor's cph extension or another submit; nothing was submitted`,
    );
  }
  return await fetch(url, { method: "POST", body: JSON.stringify(parcel), signal })
    .then((reply) => reply.json()).catch(() => false) === true;
}

/** Offers `parcel` on `port`, through `listen` if that holds it, until `signal` aborts. Says whether it was taken. */
export async function deliver(
  parcel: Parcel,
  port: number,
  signal: AbortSignal,
  onWaiting: (port: number) => void,
): Promise<boolean> {
  const mailbox = new Mailbox();
  await using server = serveOnLoopback(
    port,
    (request) => mailbox.answer(request) ?? new Response(null, { status: 404 }),
  );
  onWaiting(server?.addr.port ?? port);
  return await (server ? mailbox.offer(parcel, signal) : handOver(parcel, port, signal));
}
