/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
/** Building a page. Strings only ever become text nodes, so nothing that a user wrote can become markup. */

export type Child = Node | string | false | undefined;

/** An element, named as `tag` or `tag.class.class`, with some of its properties set. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  name: Tag | `${Tag}.${string}`,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag as Tag), properties);
  if (classes.length > 0) node.classList.add(...classes);
  fill(node, ...children);
  return node;
}

/** Replaces what is inside `node`. */
export function fill(node: Element, ...children: Child[]): void {
  node.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Unpacks a value that `packed` made. */
export function unpacked<T>(text: string): Promise<T> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** The data that the page was written with. */
export function pageData<T>(): Promise<T> {
  return unpacked(document.getElementById("data")!.textContent!);
}
