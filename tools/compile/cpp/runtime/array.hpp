// Arrays that are kept in one block. A hole is an item that is absent.

// Its items are kept as `Stored`, which may be smaller.
template <class T, class Stored = T> struct Array : Sequence<Array<T, Stored>, T> {
  struct alignas(8) alignas(Stored) Body {
    Cell<Stored>* cells;
    int size, capacity;
#if USES(properties)
    void* extra;
#endif
  };
  Body* body;
  Array() = default;
  constexpr explicit Array(Body* body) : body(body) {}
  INLINE Array(std::initializer_list<T> items) : Array(blank(items.size())) {
    int i = 0;
    for (T item : items) this->put(i++, item);
  }
  bool operator==(Array other) const { return body == other.body; }
  INLINE int length() const {
    if (body->size < 0) __builtin_unreachable();
    return body->size;
  }
  INLINE Cell<Stored>* cells() const { return body->cells; }
  void*& properties() const { return body->extra; }
  // An array that the caller must fill. A short one has its cells right after its body.
  static INLINE Array blank(int size, int capacity = 0) {
    capacity = max(size, capacity);
    size_t bytes = capacity * sizeof(Stored);
    bool will_fill = size == capacity || !layout_of<Stored>;
    Array array;
    if (bytes > 1024) {
      array.body = make(Body{(Cell<Stored>*)allocate(bytes, layout_of<Stored>, will_fill), size, capacity});
    } else {
      Layout layout = layout_of<Stored> ? POINTERS : POINTER_FIRST;
#if USES(properties)
      layout = POINTERS;
#endif
      Body* body = (Body*)allocate(sizeof(Body) + bytes, layout, will_fill);
      array.body = new (body) Body{(Cell<Stored>*)(body + 1), size, capacity};
    }
    return array;
  }
  static INLINE Array empty() { return blank(0, (sizeof(Stored) > 4 ? 32 : 16) / sizeof(Stored)); }
  static Array with_room(int capacity) { return blank(0, capacity); }
  static Array filled(Index size, T value) {
#if USES(start_over)
    // So many holes are better kept in a Sparse.
    guess(!fallback || !is_absent(value) || size.at < 1 << 27, size.line);
#endif
    Array array = blank(size.as_length(1u << 31));
    if (size.at * sizeof(Stored) <= LARGE_CELL || !is_all_zeros(value)) array.fill(value, 0, size.at);
    return array;
  }
  NOINLINE void grow(i64 capacity, i64 coming = 0) const {
    size_t bytes = Index(capacity, 0).as_length(1u << 31) * sizeof(Stored);
    store(body->cells,
      (Cell<Stored>*)reallocate(cells(), length() * sizeof(Stored), body->capacity * sizeof(Stored), bytes,
        layout_of<Stored>, coming * sizeof(Stored)));
    body->capacity = capacity;
  }
  INLINE void reserve(i64 capacity) const {
    if (capacity > body->capacity) grow(max(capacity, length() * 3LL / 2));
  }
  INLINE void push(T value) const {
    int size = length();
    if (RARELY(size == body->capacity)) grow(max(2LL * size, 4));
    this->put(size, value);
    body->size = size + 1;
  }
  // Appends the items of `source` from `from` up to `to`.
  template <class Source> void push_all(i64 from, Source source, i64 to) const {
    if (from >= to) return;
    i64 size = length() + to - from;
    // It leaves a little room, since an item or two often follow.
    if (size > body->capacity) grow(max(size + 1 + size / 32, length() * 3LL / 2), to - from);
    if constexpr (std::is_same_v<Source, Array>) this->move(length(), source, from, to - from);
    else
      for (i64 i = from; i < to; i++) this->put(length() + i - from, source.item(i));
    body->size += to - from;
  }
  template <class Text> Text join_as_doubles(Text separator) const {
    auto doubles = Array<double>::blank(0, length());
    doubles.push_all(0, *this, length());
    return doubles.join(separator);
  }
  INLINE void set(Index index, T value) const {
    if (RARELY(!index.within(length()))) {
      guess(index.at == length(), index.line);
      push(value);
    } else {
      this->put(index.at, value);
    }
  }
  INLINE void replace(Index index, T value) const {
    guess(index.within(length()), index.line);
    this->put(index.at, value);
  }
  INLINE void set_among_holes(Index index, T value) const {
    if (RARELY(!index.within(length()))) {
      guess(index.within(8LL * length() + (1 << 24)), index.line);
      while (length() <= index.at) push(absent);
    }
    this->put(index.at, value);
  }
  INLINE void drop_first() const {
    body->cells++;
    body->size--;
    body->capacity--;
  }
  INLINE void truncate(i64 size) const {
#if COLLECTS
    if (layout_of<Stored>) memset((void*)(cells() + size), 0, (length() - size) * sizeof(Stored));
#endif
    body->size = size;
  }
  void resize(Index size, bool has_holes = false) const {
    if (size.as_length(1LL << 32) <= length()) return truncate(size.at);
    guess(has_holes && size.at < 1 << 27, size.line);
    reserve(size.at);
    if constexpr (can_be_absent<T>) this->fill(absent, length(), size.at);
    body->size = size.at;
  }
  template <class F> void sort(F order, bool looks_up = false) const {
    auto before = [&](T later, T earlier) { return order(later, earlier) < 0; };
    // The first collection on the way finds every item, wherever it has moved.
    this->written(0, length());
    sort_cells(cells(), length(), before, looks_up);
  }
  // As V8 does, it sorts a copy, so that the comparator sees the array as it was.
  template <class F> void sort_with_effects(F order) const {
    int size = length();
    const Array copy = this->slice(0, size);
    auto before = [&](T later, T earlier) { return order(later, earlier) < 0; };
    Powersort<Cell<Stored>, decltype(before)>{blank(size).cells(), before}.sort_all(copy.cells(), size);
    reserve(size);
    body->size = max(size, length());
    this->move(0, copy, 0, size);
  }
};

// An array that is not on the heap, and never changes.
template <class T, int N, class Stored = T> struct Literal : Array<T, Stored> {
  typename Array<T, Stored>::Body own;
  Cell<Stored> room[N];
  template <class... Items> constexpr Literal(Items... items)
      : Array<T, Stored>(&own), own{room, N, N}, room{{Stored(T(items))}...} {}
};
