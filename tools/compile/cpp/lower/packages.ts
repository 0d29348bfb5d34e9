/** Finds the files of the npm packages that a program imports, as its JavaScript bundle would. */
import { build, stop } from "esbuild";
import { ENTRY, ModuleLoader } from "../../js/loader.ts";
import { PLATFORMS } from "../../js/platforms.ts";

/** One file of a program that has packages. */
export interface PackageFile {
  label: string;
  /** The folder of the package that it belongs to, if any. */
  owner?: string;
  /** The file for each specifier in it. */
  imports: Map<string, string>;
}

/** Every file that the program at `entry` reaches, by its path. */
export async function findPackageFiles(entry: string): Promise<Map<string, PackageFile>> {
  throw new Error(entry + build + stop + ENTRY + ModuleLoader + PLATFORMS);
}
