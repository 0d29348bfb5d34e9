// Indices, and the methods that arrays and typed arrays share.

// An index, and the line that uses it. One that is not whole lies outside every array.
struct Index {
  i64 at;
  int line;
  template <class N> INLINE Index(N index, HERE) : line(line) {
    if constexpr (is_double<N>) at = abs(index) <= EXACT && i64(index) == index ? i64(index) : -1;
    else at = index;
  }
  INLINE bool within(i64 length) const { return u64(at) < u64(length); }
  INLINE i64 inside(i64 length) const {
#if REPORT_INDEX
    if (RARELY(!within(length))) report(at, length, line);
#else
#if CHECK_INDEX
    guess(within(length), line);
#endif
#endif
    return at;
  }
  [[noreturn]] COLD static void report(i64 at, i64 length, int line) {
    print_place(line);
    fprintf(stderr, "Index out of range: %lld, and the length is %lld\n", at, length);
    exit(1);
  }
  // As the length of an array.
  INLINE i64 as_length(i64 limit) const {
    if (RARELY(!within(limit))) throw_error(RANGE_ERROR, "Invalid array length", line);
    return at;
  }
};

// A position as `slice` takes it: a negative one counts from the end.
INLINE int position(i64 at, int length) { return at < 0 ? max(at + length, 0) : min(at, length); }

// Wrapped, so that the C++ compiler knows that a store to an item changes no field or variable.
template <class T> struct Cell {
  T value;
};
template <class T> constexpr Layout layout_of<Cell<T>> = layout_of<T>;

// Not `char`, through which a store might change anything.
enum SignedByte : signed char {};
enum Byte : unsigned char {};

template <class T> INLINE bool is_all_zeros(T value) {
  return is_number<T> && sizeof value <= 8 && !memcmp(&value, "\0\0\0\0\0\0\0", min(sizeof value, 8u));
}

// `Self` has `length`, `cells` and `blank`. Its items are read as T, and as `Found` where there may be none.
template <class Self, class T, class Found = T> struct Sequence {
  static constexpr u64 NICHE = 0;
  INLINE const Self& self() const { return *(const Self*)this; }
  INLINE void written(i64 from, i64 count) const {
#if BARRIERS
    if constexpr (layout_of<T> != NO_POINTERS) remember(self().cells() + from, max(count, 0));
#endif
  }
  INLINE T item(i64 i) const { return T(self().cells()[i].value); }
  INLINE void put(i64 i, T value) const {
    auto* cell = self().cells() + i;
    cell->value = decltype(cell->value)(value);
    written(i, 1);
  }
  INLINE T operator[](Index index) const { return item(index.inside(self().length())); }
  INLINE bool has(Index index) const { return index.within(self().length()) && !is_absent(item(index.at)); }
  INLINE Optional<Found> get(Index index) const {
    if (RARELY(!index.within(self().length()))) return undefined;
    Optional<Found> found = item(index.at);
    if (!can_be_absent<T> && is_nullish(found)) __builtin_unreachable();
    return can_be_absent<T> ? defined(found) : found;
  }
  void fill(T value, i64 from, i64 to) const {
    auto* cells = self().cells();
    written(from, to - from);
    auto stored = decltype(cells->value)(value);
    if (to - from > 16 && (sizeof stored == 1 || is_all_zeros(stored))) {
      memset((void*)(cells + from), *(char*)&stored, unbounded((to - from) * sizeof stored));
    } else {
#pragma GCC unroll 4
      for (i64 i = from; i < to; i++) cells[i].value = stored;
    }
  }
  INLINE void move(i64 at, Self source, i64 from, i64 count) const {
    memmove((void*)(self().cells() + at), source.cells() + from, unbounded(count * sizeof *source.cells()));
    written(at, count);
  }
  Self slice(i64 from, i64 to) const {
    Self part = Self::blank(to - from);
    part.move(0, self(), from, to - from);
    return part;
  }
  template <class Text> Text join(Text separator) const { return join_items(self(), separator); }
};
