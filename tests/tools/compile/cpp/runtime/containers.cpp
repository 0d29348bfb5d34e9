// Checks the representations against plain models. It prints the line of each check that fails, and then "done".

void check(bool holds, HERE) {
  if (holds) return;
  js::print(1, line);
  js::print(1, u"\n"_s);
}

int below(int limit) {
  static u64 state = 1;
  state = state * 48271 % 2147483647;
  return state % limit;
}

template <class T> void check_maybe(T value, size_t size) {
  Maybe<T> present = value;
  check(sizeof present == size && js::is_present(present) && present == value && js::must(present) == value);
  check(js::is_undefined(Maybe<T>()) && js::is_null(Maybe<T>(js::null)) && present != Maybe<T>(js::null));
  check(js::is_undefined(js::defined(Maybe<T>(js::absent))) && !js::is(present, 7) && !js::truthy(Maybe<T>()));
}

template <class T> void check_boxing(int kind, T value, T other) {
  Value boxed = js::box(kind, value);
  check(js::unbox<T>(boxed) == value && js::unbox<Maybe<T>>(boxed) == value && js::is(boxed, 1 << kind));
  check(boxed == js::box(kind, Maybe<T>(value)) && boxed != js::box(kind, other) && js::truthy(boxed));
  check(js::is_null(js::unbox<Maybe<T>>(js::box(kind, Maybe<T>(js::null)))));
  auto table = Table<Value, int>::create();
  table.set(boxed, 1);
  check(table.get(js::box(kind, value)) == 1 && !table.has(js::box(kind, other)));
}

void check_values() {
  check_maybe(true, 1);
  check_maybe(false, 1);
  check_maybe(-0x7ffffffd, 4);
  check_maybe(0LL, 8);
  check_maybe(-js::Infinity, 8);
  check_maybe(0ULL, 16);
  check_maybe(BigInt(0), 24);
  check_maybe(u""_s, 16);
  check_maybe(Function{0, nullptr}, 16);
  check_maybe(js::make(1), 8);
  check_maybe(Array<int>{1}, 8);
  check_maybe(Int32Array::of_length(0), 16);
  check(Maybe<double>(Maybe<int>(2)) == 2 && js::is_absent(Maybe<double>(Maybe<int>(js::absent))));
  check(Maybe<int>(1) < 2 && !(Maybe<int>() < 2) && !(Maybe<int>() >= 2) && js::is_present(Maybe<double>(js::NaN)));
  check_boxing(js::BOOLEAN, true, false);
  check_boxing(js::NUMBER, 0.5, 1.5);
  check_boxing(js::BIGINT, BigInt(1) << 200, BigInt(-1));
  check_boxing(js::STRING, u"a"_s.cycled(50) + u"b"_s, u"a"_s);
  check_boxing(js::FUNCTION, Function{1, nullptr}, Function{2, nullptr});
  check_boxing(js::ARRAY, Array<int>{1}, Array<int>{1});
  check_boxing(js::TYPED, Int8Array::of_length(1), Int8Array::of_length(1));
  check(sizeof(Value) == 16 && js::concat(Value(js::null), js::box(js::NUMBER, 1.5), true) == u"null1.5true"_s);
}

// Each string is built a second time, as an array of its units.
void check_ropes() {
  for (String text = u"a"_s.cycled(41); text.length() < 400; text = text + u"b"_s) {
    String copy = u"a"_s.cycled(41);
    while (copy.length() < text.length()) copy = copy + u"b"_s;
    check(copy + copy == text.flat() + text.flat());
  }
  auto texts = Array<String>{u"a"_s};
  auto models = Array<Array<int>>{Array<int>{'a'}};
  for (int step = 0; step < 700; step++) {
    int i = texts.length() - 1 - (below(4) ? 0 : below(texts.length())), j = below(texts.length()),
        letter = 'a' + below(26);
    bool takes_letter = below(8) || texts[i].length() + texts[j].length() > 3000,
         prepends = below(6) < (step / 100 % 2 ? 5 : 1);
    String other = takes_letter ? js::from_char_code(letter) : texts[j];
    Array<int> left = models[i], right = takes_letter ? Array<int>{letter} : models[j];
    auto model = Array<int>::filled(left.length() + right.length(), 0);
    model.move(prepends ? right.length() : 0, left, 0, left.length());
    model.move(prepends ? 0 : left.length(), right, 0, right.length());
    texts.push(prepends ? other + texts[i] : texts[i] + other);
    models.push(model);
    if (!below(step % 300 < 200 ? 2 : 20)) check(texts[i].code_at(0) == left[0]);
  }
  for (int i = texts.length(); i--;) {
    bool agrees = texts[i].length() == models[i].length();
    for (int k = 0; k < models[i].length(); k++) agrees &= texts[i].code_at(k) == models[i][k];
    check(agrees);
  }
}

// The model holds when each key was inserted. One loop goes on while the table changes.
void check_table() {
  auto table = Table<String, int>::create();
  int inserted[200] = {}, seen = 0;
  i64 at = 0;
  for (int step = 1; step < 3000; step++) {
    int key = below(200);
    if (below(10) < (step / 500 % 2 ? 9 : 2)) {
      check(table.erase(js::text(key)) == (inserted[key] > 0));
      inserted[key] = 0;
    } else if (!inserted[key]) {
      table.set(js::text(key), inserted[key] = step);
    }
    if (step % 700 == 0) table = table.copy();
    if (below(5)) continue;
    int next = 0;
    for (int time : inserted) next = time > seen && (!next || time < next) ? time : next;
    at = table.next(at);
    check((at ? table.value(at) : 0) == next && (!at || table.get(table.key(at)) == next));
    seen = next;
  }
  table.clear();
  for (String key : {u"b"_s, u"\xfdd0"_s, u"10"_s, u"-1"_s, u"9"_s, u"09"_s}) table.set(key, 0);
  check(table.ordered_keys().join(u" "_s) == u"9 10 b -1 09 \xfdd0"_s);
  auto numbered = Table<int, bool>::create();
  for (int key : {7, -1, 3}) numbered.set(key, true);
  check(numbered.ordered_keys().join(u" "_s) == u"3 7 -1"_s);
  auto set = Table<double, Nullish>::create();
  for (double key : {-0.0, 0.0, js::NaN, -js::NaN}) set.set(key, js::undefined);
  set.set(js::NaN, js::null);
  check(js::is_null(set.get(js::NaN)));
  check(set.size() == 2 && 1 / set.key(set.next(0)) > 0 && js::is_undefined(set.get(0)));
}

void check_arrays() {
  auto holes = Array<Maybe<int>>::filled(2, js::absent);
  holes.set_among_holes(2, 7);
  holes.resize(5, true);
  holes.drop_first();
  check(holes.length() == 4 && !holes.has(0) && js::is_undefined(holes.get(0)) && holes.get(1) == 7 && !holes.has(1.5));
  *js::extension<int>(holes) += 5;

  auto sparse = Sparse<Maybe<i64>>{1LL, 2LL};
  sparse.set(4e9, 3);
  sparse.set(5000, 4);
  for (Maybe<double> key : {Maybe<double>(-1), Maybe<double>(0.5), Maybe<double>()}) sparse.set(key, 5);
  check(
    sparse.length() == 4000000001 && sparse.get(4e9) == 3 && sparse.get(js::undefined) == 5 && !sparse.has(js::null));
  check(sparse.next_index(2) == 5000 && sparse.next_index(5001) == 4e9 &&
    sparse.other_keys().join(u" "_s) == u"-1 0.5 undefined"_s);
  sparse.drop_first();
  sparse.truncate(6000);
  for (int i = 1; i < 4999; i++) sparse.set(i, i);
  sparse.erase(-1);
  sparse.push(6);
  check(sparse[0] == 2 && sparse[4999] == 4 && sparse[6000] == 6 && !sparse.has(-1) && !sparse.has(3999999999LL));
  check(js::holes<Sparse<Value>>(4e9).length() == 4e9 && *js::extension<int>(holes) == 5);
  check(js::shift_left(3ULL, 63) == 1ULL << 63 && !js::shift_left(1LL, 64) && js::shift_right(-5LL, 99) == -1 &&
    !js::shift_right(~0ULL, 64));

  check(js::converted<Sparse<Value>>(Array<String>{u"a"_s})[0] == js::box(js::STRING, u"a"_s));
  check(js::converted<Array<Maybe<String>>>(Array<String>{u"😀a"_s.letter_at(0)})[0] == u"😀"_s);

  for (int i = 2; i < 300; i++) sparse.set(i % 2 ? -i : i * 1e6, i);
  sparse.set(-1, 7);
  sparse.truncate(sparse.length() - 1);
  check(
    sparse.get(-299) == 299 && sparse.get(296e6) == 296 && !sparse.has(298e6) && sparse.other_keys()[151] == u"-1"_s);
  auto words = Int32Array::of_length(4);
  words.set(1, -0x80000000LL);
  words.set(4, 1);
  auto bytes = Uint8Array::view(words.subarray(-1, 9).buffer(), 4, 4);
  check(words.get(1) == -0x80000000LL && bytes[3] == 128 && bytes.byte_offset() == 4 && bytes.buffer().length() == 16);
}

// Large cells grow in place, and are freed as soon as they are left.
void check_large_cells() {
  auto queue = Array<String>::empty();
  auto table = Table<int, String>::create();
  for (int i = 0; i < 100000; i++) {
    queue.push(js::from_char_code(i));
    if (i == 40000) queue.drop_first();
    table.set(i, queue[i / 2]);
  }
  auto copy = table.copy();
  for (int i = 0; i < 99990; i++) table.erase(i);
  check(queue[99998] == js::from_char_code(99999) && table.get(99999) == queue[49999] &&
    copy.get(0) == js::from_char_code(0));
}

template <class Items> void check_sorts(double scale) {
  for (int size : {0, 5, 33, 1000}) {
    Items items = Items::of_length(size);
    for (int i = 0; i < size; i++) items.put(i, (below(1 << below(31)) - (items.item(0) - 1 < 0 ? 99 : 0)) * scale);
    Items merged = items.slice(0, size), copied = items.slice(0, size);
    items.sort_ascending();
    merged.sort([](auto a, auto b) { return (a > b) - (a < b); });
    copied.sort_with_effects([](auto a, auto b) { return (a > b) - (a < b); });
    check(items.join(u","_s) == merged.join(u","_s) && items.join(u","_s) == copied.join(u","_s));
  }
}

void first() {
  check_values();
  check_ropes();
  check_table();
  check_arrays();
  check_large_cells();
  check_sorts<Int8Array>(1);
  check_sorts<Uint32Array>(2);
  check_sorts<Float32Array>(-0.3);
  check_sorts<Float64Array>(0.3);
  check_sorts<BigInt64Array>(-1e9);
  auto pairs = Array<int>{13, 21, 12, 20, 11};
  pairs.push_all(3, pairs, 5);
  pairs.sort_with_effects([](int a, int b) { return a / 10 - b / 10; });
  check(pairs.join(u" "_s) == u"13 12 11 11 21 20 20"_s);
  js::display(1, "done ", -0.0, Maybe<double>(-0.0), js::box(js::NUMBER, -0.0), Maybe<BigInt>(BigInt(1)),
    js::box(js::BIGINT, BigInt(2)), Maybe<BigInt>());
}
