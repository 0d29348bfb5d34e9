/** `node:url`, for `import.meta.url`. */
export function fileURLToPath(url: string): string {
  return url.slice("file://".length);
}

export function pathToFileURL(path: string): { href: string; toString(): string } {
  return { href: `file://${path}`, toString: () => `file://${path}` };
}
