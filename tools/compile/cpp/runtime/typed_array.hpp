// Typed arrays.

// Its items are stored as `Stored` and read as T.
template <class Stored, class T> struct TypedArray : Sequence<TypedArray<Stored, T>, T> {
  Cell<Stored>* start;
  i64 size;
  bool operator==(TypedArray other) const { return start == other.start && size == other.size; }
  bool operator!=(TypedArray other) const { return !(*this == other); }
  INLINE int length() const { return size; }
  INLINE Cell<Stored>* cells() const { return start; }
  INLINE bool is_hole(i64) const { return false; }
  // An array that the caller must fill, unless it is `zeroed`.
  static INLINE TypedArray blank(int size, bool zeroed = false) {
    return {{}, (Cell<Stored>*)allocate(size * sizeof(Stored), NO_POINTERS, !zeroed), size};
  }
  static TypedArray of_length(Index size) {
    if (size.at < 0 || size.at > 0x7fffffff) stop("Invalid typed array length", size.line);
    return blank(size.at, true);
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
  template <class F> TypedArray filter(F f) const {
    TypedArray kept = blank(size);
    kept.size = 0;
    this->scan([&](T item, int i, TypedArray all) {
      if (call(f, item, i, all)) kept.put(kept.size++, item);
      return false;
    });
    return kept.slice();
  }
  // Here V8 passes the earlier item first, which matters to a comparator that never gives 0.
  template <class F> TypedArray sort(F compare) const {
    auto before = [&](Stored later, Stored earlier) { return call(compare, T(earlier), T(later)) > 0; };
    return merge_sort(start, size > 12 ? blank(size).start : nullptr, size, before), *this;
  }
  template <class F> TypedArray sort_with_effects(F compare) const {
    auto before = [&](Stored later, Stored earlier) { return call(compare, T(earlier), T(later)) > 0; };
    const TypedArray copy = this->slice();
    plain_merge_sort(copy.start, blank(size).start, size, before);
    return memcpy(start, copy.start, size * sizeof(Stored)), *this;
  }
  TypedArray sort_ascending() const {
    return sort([](T a, T b) {
      if constexpr (std::is_integral_v<T>) return a > b;
      else return a > b || (a != a && b == b) || (a == b && std::signbit(a) < std::signbit(b));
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

// An ArrayBuffer is kept as a Uint8Array.
template <class Items> i64 byte_length(Items items) { return items.size * sizeof *items.start; }
template <class Items> Uint8Array buffer_of(Items items) { return {{}, (Cell<Byte>*)items.start, byte_length(items)}; }
template <class View> View view_of(Uint8Array buffer, i64 offset = 0, i64 length = TO_THE_END, HERE) {
  i64 width = sizeof *View().start, size = length == TO_THE_END ? buffer.size - offset : length * width;
  if (offset < 0 || size < 0 || offset + size > buffer.size || offset % width || size % width) {
    stop("a typed array does not fit its buffer", line);
  }
  return {{}, decltype(View::start)(buffer.start + offset), size / width};
}
