/** The commit that `folder` is at, with `-dirty` if tracked files have changed; null outside a repository. */
export async function commitOf(folder: string): Promise<string | null> {
  try {
    const { stdout } = await new Deno.Command("git", {
      args: ["--no-optional-locks", "status", "--porcelain=v2", "--branch", "--untracked-files=no"],
      cwd: folder,
    }).output();
    const status = new TextDecoder().decode(stdout);
    const commit = /^# branch\.oid ([\da-f]+)$/m.exec(status)?.[1];
    return commit ? commit + (/^[^#\n]/m.test(status) ? "-dirty" : "") : null;
  } catch {
    // Git is not installed.
    return null;
  }
}
