// Typed arrays.

#if USES(view) || USES(buffer)
// Typed arrays of different kinds may share their bytes.
template <class T> struct __attribute__((may_alias)) TypedCell {
  T value;
};
#else
template <class T> using TypedCell = Cell<T>;
#endif

// Its items are stored as `Stored`. `Found` is wide enough for a Maybe to hold every one of them.
template <class Stored, class T, class Found = T> struct TypedArray : Sequence<TypedArray<Stored, T, Found>, T, Found> {
  TypedCell<Stored>* start;
  unsigned size;
  // In bytes, from the start of the buffer.
  unsigned offset;
  bool operator==(TypedArray other) const { return start == other.start && size == other.size; }
  INLINE int length() const {
    if (int(size) < 0) __builtin_unreachable();
    return size;
  }
  INLINE TypedCell<Stored>* cells() const { return start; }
  // An array that the caller must fill, unless it is `zeroed`.
  static INLINE TypedArray blank(unsigned size, bool zeroed = false) {
#if USES(buffer)
    // A buffer's size lies in front of it, and the byte after it keeps it alive for a view of its end.
    u64* bytes = (u64*)allocate(size * sizeof(Stored) + 9, NO_POINTERS, !zeroed);
    *bytes++ = size * sizeof(Stored);
#else
    void* bytes = allocate(size * sizeof(Stored), NO_POINTERS, !zeroed);
#endif
    return {{}, (TypedCell<Stored>*)bytes, size, 0};
  }
  static INLINE TypedArray of_length(Index size) {
    if (RARELY(!size.within(1u << 31))) refuse_length(size);
    return blank(size.at, true);
  }
  [[noreturn]] COLD static void refuse_length(Index size) {
    char message[64];
    snprintf(message, 64, "Invalid typed array length: %lld", size.at);
    throw_error(RANGE_ERROR, message, size.line);
  }
  template <class Bytes> static TypedArray view(Bytes part, i64 offset, i64 length) {
    return {{}, (TypedCell<Stored>*)(part.start - part.offset + offset), unsigned(length), unsigned(offset)};
  }
  TypedArray<Byte, int> buffer() const {
    char* bytes = (char*)start - offset;
    return {{}, (TypedCell<Byte>*)bytes, unsigned(((u64*)bytes)[-1]), 0};
  }
  int byte_offset() const { return offset; }
  INLINE TypedArray subarray(i64 from, i64 to) const {
    int first = position(from, size);
    return {{}, start + first, unsigned(max(position(to, size) - first, 0)), unsigned(offset + first * sizeof(Stored))};
  }
  INLINE void set(Index index, T value) const {
#if CHECK_INDEX || REPORT_INDEX
    if (RARELY(!index.within(size))) return;
#endif
    this->put(index.at, value);
  }
  // Here V8 passes the earlier item first, which matters to a comparator that never gives 0.
  template <class F> void sort(F order, bool looks_up = false) const {
    auto before = [&](Stored later, Stored earlier) { return order(T(earlier), T(later)) > 0; };
    sort_cells(start, size, before, looks_up);
  }
  template <class F> void sort_with_effects(F order) const {
    auto before = [&](Stored later, Stored earlier) { return order(T(earlier), T(later)) > 0; };
    const TypedArray copy = this->slice(0, size);
    plain_merge_sort(copy.start, blank(size).start, size, before);
    this->move(0, copy, 0, size);
  }
  void sort_ascending() const {
    // Unsigned numbers in the order of the items, with NaN last.
    size_t bytes = size > 32 ? size * sizeof(Stored) : 0;
    auto* spare = bytes ? (TypedCell<Stored>*)allocate(bytes, NO_POINTERS, true) : nullptr;
    radix_sort(start, spare, size, [](Stored item) -> u64 {
      u64 bits = 0, sign = 1ULL << (8 * sizeof item - 1);
      memcpy(&bits, &item, sizeof item);
      if (is_double<T>) return item != item ? 2 * sign - 1 : bits ^ (bits & sign ? 2 * sign - 1 : sign);
      return T(Stored(-1)) < 0 ? bits ^ sign : bits;
    });
    release(spare, bytes);
  }
};
using Int8Array = TypedArray<SignedByte, int>;
using Uint8Array = TypedArray<Byte, int>;
using Int16Array = TypedArray<short, int>;
using Uint16Array = TypedArray<unsigned short, int>;
using Int32Array = TypedArray<int, int, i64>;
using Uint32Array = TypedArray<unsigned, i64>;
using Float32Array = TypedArray<float, double>;
using Float64Array = TypedArray<double, double>;
using BigInt64Array = TypedArray<i64, i64, i128>;
using BigUint64Array = TypedArray<u64, u64>;
