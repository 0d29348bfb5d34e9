// Strings.

INLINE bool is_blank(char16_t c) {
  if (c < 0xa0) return c == ' ' || (c >= 9 && c <= 13);
  for (char16_t blank : u"\xa0\x1680\x2028\x2029\x202f\x205f\x3000\xfeff") {
    if (c == blank) return true;
  }
  return c >= 0x2000 && c <= 0x200a;
}

INLINE int string_length(i64 size, int line = 0) {
  if (RARELY(size > (1 << 29) - 24)) throw_error(RANGE_ERROR, "Invalid string length", line);
  return size;
}

INLINE const char16_t* units_of(const void* rope);

// UTF-16. A part shares the memory of the whole.
struct String {
  static constexpr u64 NICHE = 0;
  // Its units, or else the Rope that it is the first `size` units of.
  const char16_t* start;
  int size;
  int is_rope;
  INLINE int length() const { return size; }
  INLINE const char16_t* units() const {
#if USES(append_anew)
    if (is_rope) return units_of(start);
#endif
    return start;
  }
  INLINE String flat() const { return {units(), size}; }
  INLINE String part(int from, int to) const { return {units() + from, to - from}; }
  INLINE String item(i64 i) const { return {units() + i, 1}; }
  INLINE String operator[](Index index) const { return item(index.inside(size)); }
  INLINE bool has(Index index) const { return index.within(size); }
  INLINE Maybe<String> get(Index index) const {
    if (RARELY(!has(index))) return undefined;
    Maybe<String> found = item(index.at);
    if (is_nullish(found)) __builtin_unreachable();
    return found;
  }
  INLINE int code_at(i64 i) const { return units()[i]; }
  INLINE int width_at(i64 i) const {
    return code_at(i) >> 10 == 0x36 && i + 1 < size && code_at(i + 1) >> 10 == 0x37 ? 2 : 1;
  }
  INLINE int point_at(i64 i) const {
    return width_at(i) == 1 ? code_at(i) : 0x10000 + ((code_at(i) & 1023) << 10) + (code_at(i + 1) & 1023);
  }
  INLINE String letter_at(i64 i) const { return part(i, i + width_at(i)); }
  // A string that the caller must fill.
  static INLINE String blank(i64 size, int line = 0) {
    return {(char16_t*)allocate(2 * string_length(size, line), NO_POINTERS, true), int(size)};
  }
  // Returns the end of the copy.
  INLINE char16_t* copy_to(const char16_t* to) const {
    if (size > 12) memcpy((void*)to, units(), unbounded(2 * size));
    else
      for (int i = 0; i < size; i++) {
        // This keeps the loop from becoming a call.
        asm("");
        ((char16_t*)to)[i] = start[i];
      }
    return (char16_t*)to + size;
  }
  INLINE String slice(i64 from, i64 to) const {
    int first = position(from, size);
    return part(first, max(first, position(to, size)));
  }
  INLINE bool has_at(String other, i64 at) const {
    if (at < 0 || at + other.size > size) return false;
    if (!other.size) return true;
    const char16_t *a = units() + at, *b = other.units();
    return *a == *b && (other.size == 1 || !memcmp(a, b, 2 * other.size));
  }
  int index_of(String other, i64 from) const {
    String text = flat();
    other = other.flat();
    for (int at = min(max(from, 0), size); at + other.size <= size; at++) {
      // It looks at both ends first, which few texts can defeat.
      if (!other.size || (text.start[at + other.size - 1] == other.start[other.size - 1] && text.has_at(other, at)))
        return at;
    }
    return -1;
  }
  String trim_start() const {
    int from = 0;
    while (from < size && is_blank(code_at(from))) from++;
    return part(from, size);
  }
  String trim_end() const {
    int to = size;
    while (to && is_blank(code_at(to - 1))) to--;
    return part(0, to);
  }
  String trim() const { return trim_start().trim_end(); }
  // This string over and over, cut at `total` units.
  String cycled(i64 total, HERE) const {
    String result = blank(size ? max(total, 0) : 0, line);
    memcpy((void*)result.start, units(), 2 * min(size, result.size));
    for (int at = size; at < result.size; at *= 2) result.part(0, min(at, result.size - at)).copy_to(result.start + at);
    return result;
  }
  Array<String> split(String separator) const {
    String text = flat();
    int count = separator.size ? 1 : size, first = separator.size ? separator.code_at(0) : -1, from = 0;
    for (int at = 0; at < size; at++) count += text.start[at] == first;
    auto parts = Array<String>::blank(0, count);
    for (int at = !separator.size; at < size; at++) {
      if (first >= 0 && (text.start[at] != first || at < from || !text.has_at(separator, at))) continue;
      parts.put(parts.body->size++, text.part(from, at));
      from = at + separator.size;
    }
    if (count) parts.put(parts.body->size++, text.part(from, size));
    return parts;
  }
  // split(/\s+/), or split(/\s/)
  Array<String> split_at_blanks(bool runs) const {
    String text = flat();
    int count = 1, from = 0;
    for (int at = 0; at < size; at++) count += char16_t(text.start[at] - 33) > 126;
    auto parts = Array<String>::blank(0, count);
    for (int at = 0; at < size; at++) {
      if (char16_t(text.start[at] - 33) <= 126 || !is_blank(text.start[at])) continue;
      if (!runs || !at || at > from) parts.put(parts.body->size++, text.part(from, at));
      from = at + 1;
    }
    parts.put(parts.body->size++, text.part(from, size));
    return parts;
  }
  template <class Text = String> Text to_upper_case() const { return change_case(Text(*this), true); }
  template <class Text = String> Text to_lower_case() const { return change_case(Text(*this), false); }
  INLINE bool operator==(String other) const { return size == other.size && has_at(other, 0); }
  INLINE bool operator<(String other) const {
    const char16_t *a = units(), *b = other.units();
    for (int i = 0; i < min(size, other.size); i++) {
      if (a[i] != b[i]) return a[i] < b[i];
    }
    return size < other.size;
  }
};

constexpr String operator""_s(const char16_t* units, size_t size) { return {units, int(size)}; }
INLINE bool truthy(String text) { return text.size; }

// A concatenation that has not been copied yet; or, once `left` is empty, one that has. After `right` there is `room`
// for more units, which the string that ends there may take.
struct Rope {
  String left, right;
  int room;
  // How much room the next rope gets, if this one runs out.
  int next_room;
  // Once it has been copied, there may be room before `right` too.
  int room_before;
};
// Up to this length a concatenation is copied at once.
constexpr int SHORT_STRING = 40;

// It recurses only into the shorter side, so it stays shallow.
void copy_rope(String text, char16_t* to) {
  while (text.is_rope) {
    String left = ((Rope*)text.start)->left, right = ((Rope*)text.start)->right;
    right.size = text.size - left.size;
    if (left.size > right.size) {
      copy_rope(right, to + left.size);
      text = left;
    } else {
      if (left.size) copy_rope(left, to);
      to += left.size;
      text = right;
    }
  }
  text.copy_to(to);
}

// A string that is read while it grows gets room at that end, so that it is copied only now and then.
COLD void flatten(Rope& rope) {
  String left = rope.left, right = rope.right;
  Rope* rest = (Rope*)right.start;
  int size = left.size + right.size, before = 0, after = 0;
  char16_t* units;
  if (right.is_rope && rest->room_before >= left.size) {
    units = (char16_t*)rest->right.start - left.size;
    before = rest->room_before - left.size;
    rest->room_before = 0;
    copy_rope(left, units);
  } else {
    if (left.is_rope || right.is_rope) (left.size < right.size ? before : after) = size / 2;
    units = (char16_t*)allocate(2 * size_t(before + size + after), NO_POINTERS, true) + before;
    copy_rope({(char16_t*)&rope, size, true}, units);
  }
  store(rope, Rope{{}, {units, size}, after, 0, before});
}
INLINE const char16_t* units_of(const void* start) {
  Rope& rope = *(Rope*)start;
  if (RARELY(rope.left.size)) flatten(rope);
  return rope.right.start;
}

NOINLINE String append_anew(String a, String b) {
  if (!a.size || !b.size) return a.size ? a : b;
  int size = string_length(a.size + b.size), room = 0;
  if (size <= SHORT_STRING) {
    String result = String::blank(size);
    b.copy_to(a.copy_to(result.start));
    return result;
  }
  // A string that keeps growing gets ever longer tails.
  Rope* rope = (Rope*)a.start;
  if (a.is_rope && b.size < 1024 && a.size == rope->left.size + rope->right.size) {
    room = min(rope->next_room + b.size, 1 << 17);
    rope->next_room = 0;
    String tail = String::blank(b.size + room);
    b.copy_to(tail.start);
    b = tail.part(0, b.size);
  }
  return {(char16_t*)make(Rope{a, b, room, 2 * room}), size, true};
}

// Appends `b` to `a` in the room after it, if it has any.
INLINE bool extend(String& a, String b) {
  Rope* rope = (Rope*)a.start;
  if (!a.is_rope || b.size > rope->room) return false;
  // It may be the same rope, which this changes.
  b = b.flat();
  if (b.size > rope->room || a.size != rope->left.size + rope->right.size) return false;
  a.size += b.size;
  b.copy_to(rope->right.start + rope->right.size);
  rope->right.size += b.size;
  rope->room -= b.size;
  return true;
}
INLINE String append(String a, String b) { return extend(a, b) ? a : append_anew(a, b); }
#if USES(concat)
INLINE String operator+(String a, String b) { return append(a, b); }
#endif

// Each unit that has been a string by itself.
Cell<char16_t> letters[1 << 16];
INLINE String from_char_code(int code) {
  letters[code & 65535].value = code;
  return {&letters[code & 65535].value, 1};
}

// Whether it names a property of Object.prototype.
INLINE bool is_object_name(String name) {
  if (name.size < 7 || name.size > 20 || !strchr("_chiptv", name.code_at(0))) return false;
  for (String known : {u"constructor"_s, u"toString"_s, u"valueOf"_s, u"hasOwnProperty"_s, u"isPrototypeOf"_s,
         u"propertyIsEnumerable"_s, u"toLocaleString"_s, u"__proto__"_s, u"__defineGetter__"_s, u"__defineSetter__"_s,
         u"__lookupGetter__"_s, u"__lookupSetter__"_s}) {
    if (name == known) return true;
  }
  return false;
}
