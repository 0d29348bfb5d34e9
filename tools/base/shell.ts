/** Quoting for command lines. The report's page uses {@linkcode posixWord} too, so this file imports nothing. */

const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

/** `text` as one word for a POSIX shell. */
export function posixWord(text: string): string {
  return PLAIN_WORD.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** `text` as one word for the system's shell. */
export function shellWord(text: string): string {
  return Deno.build.os === "windows" && !PLAIN_WORD.test(text) ? `"${text}"` : posixWord(text);
}
