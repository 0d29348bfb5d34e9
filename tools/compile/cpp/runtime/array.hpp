// Arrays.

// With HOLES, an item may be absent, as in `new Array(3)`. It then starts with bytes that no value has.
template <class T, bool HOLES> struct Array : Sequence<Array<T, HOLES>, T> {
  struct Body { Cell<T>* cells; int size, capacity; };
  static constexpr u64 HOLE = 0x7ff9a5c3e1d2b487;
  Body* body;
  Array() = default;
  Array(std::initializer_list<T> items) : Array(blank(items.size())) {
    int i = 0;
    for (T item : items) this->put(i++, item);
  }
  bool operator==(Array other) const { return body == other.body; }
  bool operator!=(Array other) const { return !(*this == other); }
  INLINE int length() const { return body->size; }
  INLINE Cell<T>* cells() const { return body->cells; }
  INLINE bool is_hole(i64 i) const { return HOLES && !memcmp(cells() + i, &HOLE, min(sizeof(T), sizeof HOLE)); }
  void make_holes(i64 from, i64 to) const {
    while (HOLES && from < to) memcpy((void*)(cells() + from++), &HOLE, min(sizeof(T), sizeof HOLE));
  }
  // An array that the caller must fill. A short one has its cells right after its body, and an empty one the rest of a
  // cache line.
  static INLINE Array blank(int size) {
    int capacity = size ? size : 48 / sizeof(T);
    size_t bytes = capacity * sizeof(T);
    Array array;
    if (bytes > 1024) return array.body = make(Body{(Cell<T>*)allocate(bytes, layout_of<T>, true), size, size}), array;
    Body* body = (Body*)allocate(sizeof(Body) + bytes, layout_of<T> ? POINTERS : POINTER_FIRST, true);
    return array.body = new (body) Body{(Cell<T>*)(body + 1), size, capacity}, array;
  }
  static Array of_length(Index size) {
    if (size.at < 0 || size.at > 0x7fffffff) stop("Invalid array length", size.line);
    Array array = blank(size.at);
    array.make_holes(0, size.at);  // with HOLE
    return array;
  }
  static Array filled(Index size, T value) { return of_length(size).fill(value); }
  template <class F> static Array generate(Index size, F f) {
    Array array = of_length(size);
    for (int i = 0; i < size.at; i++) array.put(i, call(f, undefined, i));
    return array;
  }
  template <class Items> static Array from(Items items) {
    if constexpr (std::is_same_v<Items, Array> && !HOLES) return items.slice();
    else return blank(0).push_all(items);
  }
  APART void reserve(i64 capacity) const {
    if (capacity > 0x7fffffff) stop("an array is too long", 0);
    auto* larger = (Cell<T>*)allocate(capacity * sizeof(T), layout_of<T>, true);
    if (length()) memcpy(larger, cells(), length() * sizeof(T));
    body->cells = larger, body->capacity = capacity;
  }
  // Without HOLES, it grows only for a caller that will fill the new items.
  void resize(Index size, bool will_fill = false) const {
    if (size.at < 0 || size.at > 0x7fffffff) stop("Invalid array length", size.line);
    if (size.at > length() && !HOLES && !will_fill) stop("this leaves a gap in an array; start it longer", size.line);
    if (size.at > body->capacity) reserve(max<i64>(size.at, 2LL * length()));
    make_holes(length(), size.at);  // with HOLE
    if (layout_of<T> && size.at < length()) memset((void*)(cells() + size.at), 0, (length() - size.at) * sizeof(T));
    body->size = size.at;
  }
  COLD void grow_to(Index index) const {
    if (index.at < 0) Index::outside(index.at, length(), index.line);
    resize(Index(index.at + 1, index.line), index.at == length());
  }
  INLINE void set(Index index, T value) const {
    if (RARELY(!index.within(length()))) {
      index.at == length() && index.at < body->capacity ? void(body->size++) : grow_to(index);
    }
    this->put(index.at, value);
  }
  INLINE int push(T value) const {
    if (RARELY(length() == body->capacity)) reserve(max(2LL * length(), 4LL));
    this->put(length(), value);
    return ++body->size;
  }
  template <class... More> INLINE int push(T a, T b, More... more) const { return push(a), push(b, more...); }
  Array plus(T value) const { return push(value), *this; }
  template <class Items> Array push_all(Items items) const {
    if constexpr (std::is_same_v<Items, Array> && !HOLES) {
      int size = length(), more = items.length();
      resize(i64(size) + more, true);
      memcpy(cells() + size, items.cells(), more * sizeof(T));
    } else for (auto item = items.begin(); item != 0; ++item) push(item_as<T>(*item));
    return *this;
  }
  INLINE Optional<T> pop() const {
    Optional<T> last = this->get(length() - 1);
    if (length()) body->size--;
    return last;
  }
  INLINE Optional<T> shift() const {
    Optional<T> first = this->get(0);
    if (length()) body->cells++, body->size--, body->capacity--;
    return first;
  }
  Array splice(i64 from, i64 count = TO_THE_END, Array items = blank(0)) const {
    int size = length(), at = position(from, size);
    Array removed = this->slice(at, at + max(count, 0LL));
    int rest = at + removed.length(), new_size = size - removed.length() + items.length();
    if (new_size > body->capacity) reserve(2LL * new_size);
    if (rest < size) memmove(cells() + at + items.length(), cells() + rest, (size - rest) * sizeof(T));
    if (items.length()) memcpy(cells() + at, items.cells(), items.length() * sizeof(T));
    body->size = new_size;
    return removed;
  }
  int unshift(Array items) const { return splice(0, 0, items), length(); }
  // Moves the holes to the end, and returns the number of items.
  int sink_holes() const {
    int kept = HOLES ? 0 : length();
    for (int i = kept; i < length(); i++) if (!is_hole(i)) this->put(kept++, this->item(i));  // with HOLE
    make_holes(kept, length());  // with HOLE
    return kept;
  }
  template <class F> Array sort(F compare) const {
    int size = sink_holes();
    auto before = [&](T later, T earlier) { return call(compare, later, earlier) < 0; };
    merge_sort(cells(), size > 12 ? blank(size).cells() : nullptr, size, before);
    return *this;
  }
  // As V8 does, it sorts a copy, so that the comparator sees the array as it was.
  template <class F> Array sort_with_effects(F compare) const {
    const Array copy = this->slice();
    int size = copy.sink_holes();
    auto before = [&](T later, T earlier) { return call(compare, later, earlier) < 0; };
    Powersort<Cell<T>, decltype(before)>{blank(size).cells(), before}.sort_all(copy.cells(), size);
    memcpy(cells(), copy.cells(), min(length(), copy.length()) * sizeof(T));
    return *this;
  }
  template <class F> Array filter(F f) const {
    Array kept = blank(min(length(), 16));
    kept.body->size = 0;
    this->scan([&](T item, int i, Array all) { return call(f, item, i, all) && !kept.push(item); });
    return kept;
  }
  template <class Result, class F> Result map_as(F f) const {
    Result result = Result::of_length(length());
    this->scan([&](T item, int i, Array all) { return result.put(i, call(f, item, i, all)), false; });
    return result;
  }
  template <class F> auto map(F f) const { return map_as<Array<decltype(call(f, T(), 0, *this)), HOLES>>(f); }
};

// `map` into an array that may later have holes, though its source has none.
template <class Result, class Source, class F> Result map_into(Source source, F f) {
  return source.template map_as<Result>(f);
}

template <class Items> Items all_defined(Items items, HERE) {
  items.forEach([&](auto item) { defined(item, line); });
  return items;
}
template <class Result, class Items> Result items_or_undefined(Items items) {
  return Result([=, i = 0](auto& next) mutable {
    return next = std::decay_t<decltype(next)>(items.get(i)), i++ < items.length();
  });
}
template <class Result, class Items> Result indices(Items items) {
  return Result([=, i = 0](auto& next) mutable { return (next = i++) < items.length(); });
}
// An iterator over `f` of each item of anything iterable.
template <class Items, class F> auto mapped(Items items, F f) {
  using Cursor = decltype(items.begin());
  using U = decltype(f(*items.begin()));
  Cursor* at = new (make<Cursor>()) Cursor(items.begin());
  return Iterator<U>([=, started = false](U& next, bool closing) mutable {
    if (closing) return at->~Cursor(), true;
    if (started) ++*at;
    return started = true, *at != 0 && (next = f(**at), true);
  });
}
