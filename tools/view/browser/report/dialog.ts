import { element, fill } from "../dom.ts";

/**
 * Adds a dialog to the page, and returns the way to open it. An open dialog is an entry in the browser's history, so
 * Back closes it and Forward opens it again. `State` is plain data; `contentFor` may find that it is out of date.
 */
export function historyDialog<State>(
  label: string,
  contentFor: (state: State, closed: AbortSignal) => Promise<HTMLElement | undefined>,
): (state: State) => Promise<void> {
  const dialog = element("dialog", { tabIndex: -1, ariaLabel: label });
  const close = element("button.plain", { onclick: leave, title: "Close (Esc)" }, "Close");
  let showing = new AbortController();
  /** Going back takes a moment, and would undo an entry that is added before it is done. */
  let leaving: Promise<unknown> | undefined;

  function leave(): void {
    showing.abort();
    dialog.close();
    if (history.state === null || leaving) return;
    leaving = new Promise((done) => addEventListener("popstate", done, { once: true })).then(() => leaving = undefined);
    history.back();
  }

  async function follow(): Promise<void> {
    showing.abort();
    const { signal } = showing = new AbortController();
    const content = history.state === null ? undefined : await contentFor(history.state, signal);
    if (signal.aborted) return;
    if (!content) return dialog.close();
    fill(dialog, element("div.close", {}, close), content);
    dialog.showModal();
    dialog.scrollTop = 0;
    // On the dialog itself, so that Space plays and does not press a button.
    dialog.focus({ preventScroll: true });
  }

  dialog.oncancel = (event) => (event.preventDefault(), leave());
  addEventListener("popstate", follow);
  document.body.append(dialog);
  follow();
  return async (state) => {
    await leaving;
    history[history.state === null ? "pushState" : "replaceState"](state, "");
    await follow();
  };
}
