// Arrays and typed arrays.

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
template <class T> struct Cell { T value; };

// A stable merge sort. It asks only whether a later item goes before an earlier one, as V8 does.
template <class T, class F> void merge_sort(T* items, T* spare, int size, F& before) {
  if (size <= 12) {
    for (int i = 1, j; i < size; i++) {
      T item = items[i];
      for (j = i; j > 0 && before(item.value, items[j - 1].value); j--) items[j] = items[j - 1];
      items[j] = item;
    }
    return;
  }
  int half = size / 2;
  merge_sort(items, spare, half, before);
  merge_sort(items + half, spare, size - half, before);
  if (!before(items[half].value, items[half - 1].value)) return;
  memcpy(spare, items, half * sizeof(T));
  T *left = spare, *right = items + half, *to = items;
  while (left < spare + half && right < items + size) {
    bool take_right = before(right->value, left->value);
    *to++ = *(take_right ? right : left);
    right += take_right, left += !take_right;
  }
  memcpy(to, left, (spare + half - left) * sizeof(T));
}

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
  template <class F> Self filter(F f) const {
    Array<T> kept = Array<T>::blank(0);
    scan([&](T item, int i, Self all) { return call(f, item, i, all) && !kept.push(item); });
    Self result = Self::blank(kept.length());
    for (int i = 0; i < kept.length(); i++) result.put(i, kept.item(i));
    return result;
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
    if (part.length()) memcpy(part.cells(), self().cells() + first, part.length() * sizeof *part.cells());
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
      memcpy(item, cells + i, sizeof item), memcpy(cells + i, cells + j, sizeof item), memcpy(cells + j, item,
        sizeof item);
    }
    return self();
  }
  template <class F> Self sort(F compare) const {
    const Self all = self();
    int size = all.sink_holes();
    auto before = [&](auto a, auto b) { return call(compare, T(a), T(b)) < 0; };
    merge_sort(all.cells(), size > 12 ? Self::blank(size / 2).cells() : nullptr, size, before);
    return all;
  }
  template <class Text> Text join(Text separator) const { return join_items(self(), separator); }
};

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
  static INLINE Array blank(int size) {
    Array array;
    array.body = make(Body{size ? (Cell<T>*)allocate(size * sizeof(T), may_point<T>) : nullptr, size, size});
    return array;
  }
  static Array of_length(Index size) {
    Array array = blank(0);
    array.resize(size, true);
    return array;
  }
  static Array filled(Index size, T value) { return of_length(size).fill(value); }
  template <class F> static Array generate(Index size, F f) {
    Array array = of_length(size);
    for (int i = 0; i < size.at; i++) array.put(i, call(f, undefined, i));
    return array;
  }
  template <class Items> static Array from(Items items) { return blank(0).push_all(items); }
  APART void reserve(i64 capacity) const {
    if (capacity > 0x7fffffff) stop("an array is too long", 0);
    auto* larger = (Cell<T>*)allocate(capacity * sizeof(T), may_point<T>);
    if (length()) memcpy(larger, cells(), length() * sizeof(T));
    body->cells = larger, body->capacity = capacity;
  }
  // Without HOLES, it grows only for a caller that will fill the new items.
  void resize(Index size, bool will_fill = false) const {
    if (size.at < 0 || size.at > 0x7fffffff) stop("Invalid array length", size.line);
    if (size.at > length() && !HOLES && !will_fill) stop("this leaves a gap in an array; fill it first", size.line);
    if (size.at > body->capacity) reserve(max<i64>(size.at, 2LL * length()));
    make_holes(length(), size.at);  // with HOLE
    if (may_point<T> && size.at < length()) memset((void*)(cells() + size.at), 0, (length() - size.at) * sizeof(T));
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
    if constexpr (std::is_same_v<Items, Array>) if (items == *this) items = items.slice();
    for (auto item = items.begin(); item != 0; ++item) push(item_as<T>(*item));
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
  template <class Result, class F> Result map_as(F f) const {
    Result result = Result::blank(length());
    result.make_holes(0, length());  // with HOLE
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
  return Iterator<U>([=, at = new (make<Cursor>()) Cursor(items.begin()), started = false](U& next) mutable {
    if (started) ++*at;
    return started = true, *at != 0 && (next = f(**at), true);
  });
}

// Its items are stored as `Stored` and read as T.
template <class Stored, class T> struct TypedArray : Sequence<TypedArray<Stored, T>, T> {
  Cell<Stored>* start;
  i64 size;
  bool operator==(TypedArray other) const { return start == other.start && size == other.size; }
  bool operator!=(TypedArray other) const { return !(*this == other); }
  INLINE int length() const { return size; }
  INLINE Cell<Stored>* cells() const { return start; }
  INLINE bool is_hole(i64) const { return false; }
  int sink_holes() const { return size; }
  static INLINE TypedArray blank(int size) { return {{}, (Cell<Stored>*)allocate(size * sizeof(Stored), false), size}; }
  static TypedArray of_length(Index size) {
    if (size.at < 0 || size.at > 0x7fffffff) stop("Invalid typed array length", size.line);
    return blank(size.at);
  }
  template <class Items> static TypedArray from(Items items) {
    TypedArray array = blank(items.length());
    array.copy_from(items, 0);
    return array;
  }
  INLINE void set(Index index, T value) const {
    if (!IGNORE_STRAY_WRITES) this->put(index.checked(size), value);
    else if (!RARELY(!index.within(size))) this->put(index.at, value);
  }
  template <class Items> void copy_from(Items items, Index offset) const {
    if (offset.at < 0 || offset.at + items.length() > size) stop("offset is out of bounds", offset.line);
    if constexpr (std::is_same_v<Items, TypedArray>) {
      memmove(start + offset.at, items.start, items.size * sizeof(Stored));
    }
    else for (int i = 0; i < items.length(); i++) this->put(offset.at + i, item_as<T>(items[Index(i, offset.line)]));
  }
  TypedArray subarray(i64 from = 0, i64 to = TO_THE_END) const {
    int first = position(from, size);
    return {{}, start + first, max(position(to, size) - first, 0)};
  }
  template <class F> TypedArray map(F f) const {
    TypedArray result = blank(size);
    this->scan([&](T item, int i, TypedArray all) { return result.put(i, call(f, item, i, all)), false; });
    return result;
  }
  TypedArray sort_ascending() const {
    return this->sort([](T a, T b) {
      if constexpr (std::is_integral_v<T>) return -(a < b);
      else return -(a < b || (a == a && b != b) || (a == b && std::signbit(a) > std::signbit(b)));
    });
  }
};
// Not `char`, through which a store might change anything.
enum SignedByte : signed char {};
enum Byte : unsigned char {};
using Int8Array = TypedArray<SignedByte, int>;
using Uint8Array = TypedArray<Byte, int>;
using Uint8ClampedArray = TypedArray<Byte, int>;
using Int16Array = TypedArray<short, int>;
using Uint16Array = TypedArray<unsigned short, int>;
using Int32Array = TypedArray<int, int>;
using Uint32Array = TypedArray<unsigned, i64>;
using Float32Array = TypedArray<float, double>;
using Float64Array = TypedArray<double, double>;
using BigInt64Array = TypedArray<i64, i64>;
using BigUint64Array = TypedArray<u64, u64>;
