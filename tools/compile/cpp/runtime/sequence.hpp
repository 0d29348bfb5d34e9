// Indices, and the methods that arrays and typed arrays share.

// An index, and the line that uses it. One that is not whole lies outside every array.
struct Index {
  i64 at;
  int line;
  template <class T> INLINE Index(T index, HERE) : line(line) {
    if constexpr (std::is_integral_v<T>) at = index;
    else at = index >= 0 && index < 0x1p31 && i64(index) == index ? i64(index) : -1;
  }
  INLINE bool within(int length) const { return u64(at) < unsigned(length); }
  INLINE i64 checked(int length) const {
    if (CHECK_INDEX && RARELY(!within(length))) outside(at, length, line);
    return at;
  }
  [[noreturn]] COLD static void outside(i64 at, int length, int line) {
    char message[80];
    snprintf(message, sizeof message, "Index out of range: %lld, and the length is %d", at, length);
    stop(message, line);
  }
};

constexpr i64 TO_THE_END = 1LL << 40;
// A position as `slice` takes it: a negative one counts from the end.
INLINE int position(i64 at, int length) { return at < 0 ? max<i64>(at + length, 0) : min<i64>(at, length); }

// Wrapped, so that the C++ compiler knows that a store to an item changes no field or variable.
template <class T> struct Cell { T value; };  // with !view_of
// Typed arrays of different kinds may share their bytes.
template <class T> struct __attribute__((may_alias)) Cell { T value; };  // with view_of

// Where there are never any items, their type is Nullish.
template <class T, class U> INLINE T item_as(U item) {
  if constexpr (std::is_same_v<U, Nullish> && !std::is_convertible_v<U, T>) return T();
  else return T(item);
}

template <class T, bool HOLES = false> struct Array;

// What arrays and typed arrays share. `Self` has `length`, `cells`, `has` and `blank`; its items are read as T.
template <class Self, class T> struct Sequence {
  INLINE const Self& self() const { return *static_cast<const Self*>(this); }
  INLINE T item(i64 i) const { return T(self().cells()[i].value); }
  INLINE void put(i64 i, T value) const { self().cells()[i].value = decltype(self().cells()->value)(value); }
  INLINE T operator[](Index index) const {
    index.checked(self().length());
    if (RARELY(self().is_hole(index.at))) stop("an array has no item at this index", index.line);  // with HOLE
    return item(index.at);
  }
  INLINE bool has(Index index) const {
    if (index.within(self().length()) && self().is_hole(index.at)) return false;  // with HOLE
    return index.within(self().length());
  }
  INLINE Optional<T> get(Index index) const { return has(index) ? Optional<T>(item(index.at)) : Optional<T>(); }
  INLINE Optional<T> at(i64 i) const { return get(i < 0 ? i + self().length() : i); }
  struct Cursor {
    Self all;
    int i, line;
    INLINE bool operator!=(int) const { return i < all.length(); }
    INLINE void operator++() { i++; }
    INLINE T operator*() const { return all[Index(i, line)]; }
  };
  INLINE Cursor begin(HERE) const { return {self(), 0, line}; }
  INLINE int end() const { return 0; }
  template <class F> auto iterate(F f, HERE) const {
    using U = decltype(call(f, T(), 0));
    return Iterator<U>([=, all = self(), i = 0](U& next) mutable {
      return i < all.length() && (next = call(f, all[Index(i, line)], i), ++i);
    });
  }
  // The index of the first item that satisfies `f`, or -1. Holes, and items added meanwhile, are passed over.
  template <class F> INLINE int scan(F f) const {
    const Self all = self();
    for (int i = 0, size = all.length(); i < size; i++) if (all.has(i) && f(all.item(i), i, all)) return i;
    return -1;
  }
  template <class F> void forEach(F f) const {
    scan([&](T item, int i, Self all) { return call(f, item, i, all), false; });
  }
  template <class F> bool some(F f) const {
    return scan([&](T item, int i, Self all) { return call(f, item, i, all); }) >= 0;
  }
  template <class F> bool every(F f) const {
    return scan([&](T item, int i, Self all) { return !call(f, item, i, all); }) < 0;
  }
  template <class F> int findIndex(F f, HERE) const {
    const Self all = self();
    for (int i = 0, size = all.length(); i < size; i++) if (call(f, all[Index(i, line)], i, all)) return i;
    return -1;
  }
  template <class F> int findLastIndex(F f, HERE) const {
    const Self all = self();
    for (int i = all.length(); i--;) if (call(f, all[Index(i, line)], i, all)) return i;
    return -1;
  }
  template <class F> Optional<T> find(F f, HERE) const { return get(findIndex(f, line)); }
  template <class F> Optional<T> findLast(F f, HERE) const { return get(findLastIndex(f, line)); }
  template <class U> int indexOf(U wanted, i64 from = 0) const {
    for (int i = position(from, self().length()); i < self().length(); i++) if (has(i) && item(i) == wanted) return i;
    return -1;
  }
  template <class U> int lastIndexOf(U wanted, i64 from = -1) const {
    for (i64 i = from < 0 ? from + self().length() : min<i64>(from, self().length()); i >= 0; i--) {
      if (has(i) && item(i) == wanted) return i;
    }
    return -1;
  }
  template <class U> bool includes(U wanted, i64 from = 0) const {
    for (int i = position(from, self().length()); i < self().length(); i++) {
      if (has(i) && same(item(i), wanted)) return true;
    }
    return false;
  }
  template <class F, class U> INLINE U fold(F& f, U total, int from, int step) const {
    const Self all = self();
    for (int i = from, size = all.length(); i >= 0 && i < size; i += step) {
      if (!all.has(i)) continue;
      if constexpr (std::is_invocable_v<F&, U, T, int, Self>) total = f(total, all.item(i), i, all);
      else total = call(f, total, all.item(i), i);
    }
    return total;
  }
  template <class F, class U> U reduce(F f, U first) const { return fold(f, first, 0, 1); }
  template <class F, class U> U reduceRight(F f, U first) const { return fold(f, first, self().length() - 1, -1); }
  template <class F, class U> U reduce_rest(F f, U first) const { return fold(f, first, 1, 1); }
  template <class F, class U> U reduceRight_rest(F f, U first) const { return fold(f, first, self().length() - 2, -1); }
  Self fill(T value, i64 from = 0, i64 to = TO_THE_END) const {
    const Self all = self();
    auto* cells = all.cells();
    for (int i = position(from, all.length()), end = position(to, all.length()); i < end; i++) {
      cells[i].value = decltype(cells->value)(value);
    }
    return all;
  }
  Self slice(i64 from = 0, i64 to = TO_THE_END) const {
    int first = position(from, self().length());
    Self part = Self::blank(max(position(to, self().length()) - first, 0));
    memcpy(part.cells(), self().cells() + first, unbounded(part.length() * sizeof *part.cells()));
    return part;
  }
  Self copyWithin(i64 target, i64 from = 0, i64 to = TO_THE_END) const {
    int size = self().length(), at = position(target, size), first = position(from, size);
    int count = min(position(to, size) - first, size - at);
    if (count > 0) memmove(self().cells() + at, self().cells() + first, count * sizeof *self().cells());
    return self();
  }
  Self reverse() const {
    auto* cells = self().cells();
    for (int i = 0, j = self().length() - 1; i < j; i++, j--) {
      char item[sizeof *cells];
      memcpy(item, cells + i, sizeof item), memcpy(cells + i, cells + j, sizeof item);
      memcpy(cells + j, item, sizeof item);
    }
    return self();
  }
  template <class Text> Text join(Text separator) const { return join_items(self(), separator); }
};
