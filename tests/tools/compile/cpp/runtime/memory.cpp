// Uses memory in the way that its input names.

NOINLINE int descend(i64 depth) {
  js::check_stack();
  volatile char frame[900];
  frame[0] = 1;
  return depth ? descend(depth - 1) + frame[0] : 0;
}

i64 fill_heap(int megabytes) {
  auto rows = Array<Uint8Array>::empty();
  for (int i = 0; i < 4 * megabytes; i++) rows.push(Uint8Array::of_length(250000));
  return rows.length() / 4;
}

// An editor that keeps every version of its text, to which it adds at both ends.
i64 edit() {
  auto history = Array<String>{u""_s};
  for (int i = 0; i < 600000; i++) {
    String text = history[history.length() - 1];
    if (i % 3 == 2) history.truncate(history.length() - 1);
    else history.push(i % 5 ? js::concat(text, u"a"_s) : js::concat(u"b"_s, text));
  }
  String text = history[history.length() - 1];
  for (int i = 0; i < 1000000; i++) text = js::concat(text, text[i]);
  return text.length();
}

void run_task(bool guesses) {
  String task = js::read_all();
  if (task == u"stack"_s) js::print(1, descend(110000));
  if (task == u"heap"_s) js::print(1, fill_heap(200));
  if (task == u"edit"_s) js::print(1, edit());
  if (task == u"endless"_s) js::print(1, descend(-1));
  if (task == u"both"_s) {
    js::guess(!guesses || !fill_heap(200));
    js::print(1, descend(110000));
  }
}

void first() { run_task(true); }
void second() { run_task(false); }
