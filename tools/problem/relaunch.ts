/** Thrown to have the command line started again, with a map that this process lacks. */
export class Relaunch extends Error {
  constructor(readonly config: string, readonly environment: Record<string, string>) {
    super("the import map must change");
  }
}
