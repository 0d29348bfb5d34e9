/** Serving browser extensions on this machine, and not the web pages beside them. */
import { messageOf, UsageError } from "../base/errors.ts";

const EXTENSION_ORIGIN = /^(chrome|moz|safari-web|ms-browser)-extension:\/\//;
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** The web page that a request says it is from, if any. */
export function pageBehind({ headers }: Request): string | undefined {
  const origin = headers.get("origin");
  return origin === null || EXTENSION_ORIGIN.test(origin) ? undefined : origin;
}

/** A page whose own name leads to this machine sends no origin with a GET, but it cannot hide that name. */
export function isFromExtension(request: Request): boolean {
  return pageBehind(request) === undefined && LOOPBACK_HOST.test(request.headers.get("host") ?? "");
}

/** A server on the loopback address, or `undefined` if the port is in use. */
export function serveOnLoopback(
  port: number,
  respond: Deno.ServeHandler,
): Deno.HttpServer<Deno.NetAddr> | undefined {
  try {
    return Deno.serve({ hostname: "127.0.0.1", port, onListen(): void {} }, respond);
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) return undefined;
    throw new UsageError(`port ${port}: ${messageOf(error)}`);
  }
}
