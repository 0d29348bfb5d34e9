/** `node:path`, as on Linux, with `/` as the working directory. */
export const sep = "/";

export function isAbsolute(path: string): boolean {
  return path.startsWith("/");
}

/** The path without empty parts, `.`, and each `..` that can go. */
function shortest(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part === ".." ? !isAbsolute(path) : part !== "" && part !== ".") parts.push(part);
  }
  return isAbsolute(path) ? `/${parts.join("/")}` : parts.join("/") || ".";
}

export function normalize(path: string): string {
  const short = shortest(path);
  return path.endsWith("/") && short !== "/" ? `${short}/` : short;
}

export function join(...paths: string[]): string {
  return normalize(paths.filter((path) => path !== "").join("/"));
}

export function resolve(...paths: string[]): string {
  return shortest(paths.reduce((base, path) => isAbsolute(path) ? path : `${base}/${path}`, "/"));
}

function withoutLastSlashes(path: string): string {
  return path.length > 1 && path.endsWith("/") ? withoutLastSlashes(path.slice(0, -1)) : path;
}

export function dirname(path: string): string {
  const slash = withoutLastSlashes(path).lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash) || "/";
}

export function basename(path: string, suffix = ""): string {
  const trimmed = withoutLastSlashes(path);
  const name = trimmed.slice(trimmed.lastIndexOf("/") + 1);
  return name !== suffix && name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}

export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 && name !== ".." ? name.slice(dot) : "";
}
