/** Polyfills that let a solution which was tried on Linux read its input on Codeforces, whose machines run Windows. */

const DEVICES = `// Windows has no /dev/stdin.
{
  const fs = require("fs");
  const device = (path) => ["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(path);
  const redirect = (name, call) => {
    const real = fs[name];
    fs[name] = (path, ...rest) => device(path) < 0 ? real(path, ...rest) : call(real, device(path), ...rest);
  };
  for (const name of ["readFileSync", "writeFileSync", "appendFileSync"]) redirect(name, (real, ...all) => real(...all));
  redirect("openSync", (_, fd) => fd);
  redirect("createWriteStream", (_, fd) => fd === 1 ? process.stdout : process.stderr);
  redirect("createReadStream", (_, __, options = {}) => {
    const encoding = typeof options === "string" ? options : options.encoding;
    return encoding ? process.stdin.setEncoding(encoding) : process.stdin;
  });
}`;

const END_OF_PIPE = `// Windows reports the end of a pipe as an error.
{
  const fs = require("fs"), { readSync } = fs;
  fs.readSync = (...all) => {
    try {
      return readSync(...all);
    } catch (error) {
      if (error.code === "EOF") return 0;
      throw error;
    }
  };
}`;

const WITHOUT_RETURNS = `// Lines of the input end in CR LF.
const withoutReturns = (data) => {
  if (typeof data === "string") return data.replace(/\\r/g, "");
  return data && data.includes(13) ? Buffer.from(withoutReturns(data.toString("latin1")), "latin1") : data;
};`;

const WHOLE_INPUT = `{
  const fs = require("fs"), { readFileSync } = fs;
  fs.readFileSync = (path, options) => (path === 0 ? withoutReturns : (data) => data)(readFileSync(path, options));
}`;

const STREAMED_INPUT = `{
  const { stdin } = process, { push } = stdin;
  stdin.push = (data, ...rest) => push.call(stdin, withoutReturns(data), ...rest);
}`;

/** The statements that the linked program `code` needs before it. */
export function windowsPolyfills(code: string): string[] {
  const readsWhole = /\breadFileSync\b/.test(code);
  // `readline` takes either line end by itself, and a stream that is opened in vain may make a pipe non-blocking.
  const streams = /["'`](data|readable)["'`]|\bof (process\.)?stdin\b/.test(code) && /\bstdin\b/.test(code);
  const expectsReturns = /\bEOL\b|\.split\(["'`]\\r\\n/.test(code);
  const lineEnds = [...readsWhole ? [WHOLE_INPUT] : [], ...streams ? [STREAMED_INPUT] : []];
  return [
    ...readsWhole ? [END_OF_PIPE] : [],
    ...lineEnds.length > 0 && !expectsReturns ? [WITHOUT_RETURNS, ...lineEnds] : [],
    .../\/dev\/std(in|out|err)/.test(code) ? [DEVICES] : [],
  ];
}
