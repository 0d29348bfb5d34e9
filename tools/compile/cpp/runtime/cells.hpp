// What an array may keep in place of an item, or a table in place of a key. Each is made of the item, and converts back
// to it.

// A string of one unit.
struct Letter {
  char16_t unit;
  Letter() = default;
  bool operator==(Letter other) const { return unit == other.unit; }
  INLINE Letter(String text) : unit(*from_char_code(text.code_at(0)).start) {}
  INLINE operator String() const { return {&letters[unit].value, 1}; }
};

// The body of an array, or else undefined or a hole.
template <class T> struct Inline {
  using Row = decltype(value_of(*(T*)nullptr));
  typename Row::Body body;
  INLINE Inline(T row) : body{decltype(body.cells)(tag_of(row))} {
    if (is_present(row)) body = *value_of(row).body;
  }
  INLINE operator T() const {
    if constexpr (is_maybe<T>) {
      if (size_t(body.cells) <= ABSENT) return Nullish{char(size_t(body.cells))};
    }
    return Row((typename Row::Body*)&body);
  }
};
// An object.
template <class T> struct Inline<T*> {
  T object;
  INLINE Inline(T* from) : object(*from) {}
  INLINE operator T*() const { return (T*)&object; }
};
template <class T> constexpr Layout layout_of<Inline<T*>> = layout_of<T>;
template <class T> using InlineArray = Array<T, Inline<T>>;
