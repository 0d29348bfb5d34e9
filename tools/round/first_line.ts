/** Preloaded under the debugger, to stop at the solution's first line. `--inspect-brk` would stop in a preload instead. */
import { Session } from "node:inspector";

const session = new Session();
session.connect();
session.post("Debugger.enable");
session.post("Debugger.setBreakpointByUrl", { url: Deno.mainModule, lineNumber: 0 });
