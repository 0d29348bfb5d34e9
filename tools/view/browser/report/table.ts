import { naturalOrder } from "../../../base/words.ts";
import { type Child, element, fill } from "../dom.ts";
import { figure } from "../format.ts";

type Key = number | string | null | undefined;

/** A column of a table of `Item`s. */
export interface Column<Item> {
  /** What tells it from the others, if its title does not. */
  id?: string;
  title: string | HTMLElement;
  /** What the title stands for. */
  hint?: string;
  /** A heading above this column and the next ones that share it. */
  group?: HTMLElement;
  /** The classes of its cells. */
  kind?: string;
  /** What it sorts by. Items without a key come last, either way. */
  key(item: Item): Key;
  cell(item: Item): Child;
}

/** How a table is sorted. One that is built again goes on with the same. */
export interface Sort {
  column?: Column<unknown>["title"];
  direction: number;
}

function compare(a: Key, b: Key, direction: number): number {
  if (a === null || a === undefined || b === null || b === undefined) return +(b === 0 || !!b) - +(a === 0 || !!a);
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : naturalOrder(String(a), String(b)));
}

function groupRow<Item>(columns: Column<Item>[]): Child {
  const cells: HTMLTableCellElement[] = [];
  columns.forEach(({ group }, index) => {
    if (index > 0 && group === columns[index - 1].group) cells.at(-1)!.colSpan++;
    else cells.push(element(group ? "th.first" : "td", {}, group));
  });
  return columns.some(({ group }) => group) && element("tr.groups", {}, ...cells);
}

/** A table that sorts by any column. It shows one page at a time, so any number of items stays quick. */
export function sortableTable<Item>(
  columns: Column<Item>[],
  pageSize: number,
  sort: Sort = { direction: 1 },
): { node: HTMLElement; show(items: Item[]): void } {
  let items: Item[] = [];
  let page = 0;
  const body = element("tbody");
  const range = element("span");
  const previous = element("button.plain", { onclick: () => turnTo(page - 1) }, "Previous");
  const next = element("button.plain", { onclick: () => turnTo(page + 1) }, "Next");
  const pager = element("nav.pager", {}, range, previous, next);
  const classes = columns.map(({ kind = "", group }, index) =>
    index > 0 && group !== columns[index - 1].group ? `${kind} first` : kind
  );
  const heads = columns.map((column, index) =>
    element(
      "th",
      { className: classes[index] },
      element("button", { onclick: () => sortBy(column), title: column.hint ?? "" }, column.title),
    )
  );

  function turnTo(wanted: number): void {
    page = wanted;
    const first = page * pageSize;
    const rows = items.slice(first, first + pageSize).map((item) =>
      element("tr", {}, ...columns.map(({ cell }, index) => element("td", { className: classes[index] }, cell(item))))
    );
    fill(body, ...rows);
    const end = first + rows.length;
    range.textContent = end === 0
      ? "Nothing matches"
      : `${figure(first + 1)}–${figure(end)} of ${figure(items.length)}`;
    previous.disabled = page === 0;
    next.disabled = end === items.length;
    pager.hidden = items.length > 0 && items.length <= pageSize;
  }

  function show(given: Item[]): void {
    const sorted = columns.find(({ id, title }) => (id ?? title) === sort.column);
    const order = sort.direction > 0 ? "ascending" : "descending";
    heads.forEach((head, index) => head.ariaSort = columns[index] === sorted ? order : null);
    const keyed = given.map((item) => ({ item, key: sorted?.key(item) }));
    items = keyed.sort((a, b) => compare(a.key, b.key, sort.direction)).map(({ item }) => item);
    turnTo(0);
  }

  function sortBy({ id, title }: Column<Item>): void {
    sort.direction = (id ?? title) === sort.column ? -sort.direction : 1;
    sort.column = id ?? title;
    show(items);
  }

  const table = element("table", {}, element("thead", {}, groupRow(columns), element("tr", {}, ...heads)), body);
  return { node: element("div.card.sheet", {}, element("div.scroller", {}, table), pager), show };
}
