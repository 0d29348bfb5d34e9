// Strings.

INLINE bool is_blank(char16_t c) {
  if (c < 0xa0) return c == ' ' || (c >= 9 && c <= 13);
  for (char16_t blank : u"\xa0\x1680\x2028\x2029\x202f\x205f\x3000\xfeff") if (c == blank) return true;
  return c >= 0x2000 && c <= 0x200a;
}

// UTF-16. A part shares the memory of the whole. The result of a concatenation may have unused zeros on either side,
// into which the next one is written.
struct String {
  const char16_t* chars;
  int size;
  bool open_front, open_back;
  INLINE int length() const { return size; }
  INLINE String part(int from, int to) const { return {chars + from, to - from, false, false}; }
  INLINE String operator[](Index index) const { return part(index.checked(size), index.at + 1); }
  INLINE Maybe<String> get(Index index) const;
  INLINE Maybe<String> at(i64 i) const;
  INLINE String charAt(i64 i) const { return Index(i).within(size) ? part(i, i + 1) : part(0, 0); }
  INLINE int code_at(Index index) const { return chars[index.checked(size)]; }
  INLINE Maybe<int> code_or_undefined(Index index) const { return index.within(size) ? chars[index.at] : Maybe<int>(); }
  INLINE int width_at(int i) const {
    return chars[i] >> 10 == 0x36 && i + 1 < size && chars[i + 1] >> 10 == 0x37 ? 2 : 1;
  }
  int point_at(int i) const {
    return width_at(i) == 1 ? chars[i] : 0x10000 + ((chars[i] & 1023) << 10) + (chars[i + 1] & 1023);
  }
  Maybe<int> codePointAt(i64 i) const { return Index(i).within(size) ? point_at(i) : Maybe<int>(); }
  static String blank(i64 size) {
    if (size > 1 << 29) stop("Invalid string length", 0);
    return {(char16_t*)allocate(2 * size, NO_POINTERS), int(size), false, false};
  }
  INLINE void copy_to(const char16_t* to) const {
    if (size == 1) *(char16_t*)to = *chars;
    else if (size) memcpy((void*)to, chars, 2 * size);
  }
  struct Cursor;
  INLINE Cursor begin() const;
  INLINE int end() const { return 0; }
  String slice(i64 from = 0, i64 to = TO_THE_END) const {
    int first = position(from, size);
    return part(first, max(first, position(to, size)));
  }
  String substring(i64 from = 0, i64 to = TO_THE_END) const {
    return slice(max(min(from, to), 0LL), max(max(from, to), 0LL));
  }
  String substr(i64 from = 0, i64 count = TO_THE_END) const { return slice(from).slice(0, max(count, 0LL)); }
  INLINE bool has_at(String other, i64 at) const {
    if (at < 0 || at + other.size > size) return false;
    return !other.size || (chars[at] == other.chars[0] &&
      (other.size == 1 || !memcmp(chars + at, other.chars, 2 * other.size)));
  }
  bool startsWith(String other, i64 from = 0) const { return has_at(other, position(max(from, 0LL), size)); }
  bool endsWith(String other, i64 to = TO_THE_END) const {
    return has_at(other, position(max(to, 0LL), size) - other.size);
  }
  int indexOf(String other, i64 from = 0) const {
    for (int at = position(max(from, 0LL), size); at + other.size <= size; at++) if (has_at(other, at)) return at;
    return -1;
  }
  int lastIndexOf(String other, i64 from = TO_THE_END) const {
    int at = position(max(from, 0LL), size);
    while (at >= 0 && !has_at(other, at)) at--;
    return at;
  }
  bool includes(String other, i64 from = 0) const { return indexOf(other, from) >= 0; }
  String trimStart() const {
    int from = 0;
    while (from < size && is_blank(chars[from])) from++;
    return part(from, size);
  }
  String trimEnd() const {
    int to = size;
    while (to && is_blank(chars[to - 1])) to--;
    return part(0, to);
  }
  String trim() const { return trimStart().trimEnd(); }
  // This string over and over, cut at `total` characters.
  String cycled(i64 total) const {
    String result = blank(size ? max(total, 0LL) : 0);
    for (int at = 0; at < result.size; at += size) part(0, min(size, result.size - at)).copy_to(result.chars + at);
    return result;
  }
  String repeat(i64 count, HERE) const {
    if (count < 0) stop("Invalid count value", line);
    return cycled(min(count, 1LL << 30) * size);
  }
  String padStart(i64 total, String filler = {u" ", 1, false, false}) const {
    return filler.cycled(total - size).append(*this);
  }
  String padEnd(i64 total, String filler = {u" ", 1, false, false}) const {
    return append(filler.cycled(total - size));
  }
  String change_case(char first, int line) const {
    String result = blank(size);
    for (int i = 0; i < size; i++) {
      if (chars[i] > 127 && (chars[i] < 0x3000 || chars[i] > 0x9fff)) stop("only ASCII letters can change case", line);
      ((char16_t*)result.chars)[i] = chars[i] ^ (chars[i] >= first && chars[i] < first + 26 ? 32 : 0);
    }
    return result;
  }
  String toUpperCase(HERE) const { return change_case('a', line); }
  String toLowerCase(HERE) const { return change_case('A', line); }
  // The order of ICU's root locale: letters first without regard to case, then lower case before upper.
  int localeCompare(String other, HERE) const {
    const char* order = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
    auto rank = [&](char16_t c) {
      const char* found = c && c < 128 ? strchr(order, c >= 'A' && c <= 'Z' ? c + 32 : c) : nullptr;
      return found ? found - order : (stop("localeCompare knows only ASCII; compare with < and >", line), 0);
    };
    int by_case = 0;
    for (int i = 0; i < min(size, other.size); i++) {
      if (chars[i] == other.chars[i]) continue;
      if (int difference = rank(chars[i]) - rank(other.chars[i])) return sign(difference);
      if (!by_case) by_case = chars[i] > other.chars[i] ? -1 : 1;
    }
    return size != other.size ? sign(size - other.size) : by_case;
  }
  Array<String> split(String separator) const {
    auto parts = Array<String>::blank(0);
    if (!separator.size) parts.reserve(size);
    int from = 0;
    for (int at = !separator.size; at < size; at++) {
      if (at >= from && has_at(separator, at)) parts.push(part(from, at)), from = at + separator.size;
    }
    if (size || separator.size) parts.push(part(from, size));
    return parts;
  }
  // split(/\s+/), or split(/\s/)
  Array<String> split_at_blanks(bool runs) const {
    auto parts = Array<String>::blank(0);
    int from = 0;
    for (int at = 0; at < size; at++) {
      if (!is_blank(chars[at])) continue;
      if (!runs || !at || at > from) parts.push(part(from, at));
      from = at + 1;
    }
    parts.push(part(from, size));
    return parts;
  }
  String append(String other) const {
    if (!size || !other.size) return size ? *this : other;
    auto unused = [](const char16_t* at, int count, int step) {
      while (count && !*at) count--, at += step;
      return !count;
    };
    if (open_back && other.chars[0] && unused(chars + size, other.size, 1)) {
      return other.copy_to(chars + size), String{chars, size + other.size, open_front, true};
    }
    if (other.open_front && chars[size - 1] && unused(other.chars - 1, size, -1)) {
      return copy_to(other.chars - size), String{other.chars - size, size + other.size, true, other.open_back};
    }
    // Only what keeps growing gets room. A character that is not zero ends the room on each side.
    i64 total = i64(size) + other.size;
    const String& longer = size < other.size ? other : *this;
    i64 room = longer.open_back ? total / 2 : 0;
    i64 front = size < other.size || (open_front && !chars[-1]) ? room : 0;
    auto* buffer = (char16_t*)blank(front + total + room + 2).chars;
    buffer[0] = buffer[front + total + room + 1] = 1;
    copy_to(buffer + front + 1), other.copy_to(buffer + front + 1 + size);
    return {buffer + front + 1, int(total), true, true};
  }
};

constexpr String operator""_s(const char16_t* chars, size_t size) {  // with String
  return {chars, int(size), false, false};
}
INLINE Maybe<String> String::get(Index index) const {
  return index.within(size) ? part(index.at, index.at + 1) : Maybe<String>();
}
INLINE Maybe<String> String::at(i64 i) const { return get(i < 0 ? i + size : i); }

struct String::Cursor {
  String all;
  int i;
  INLINE bool operator!=(int) const { return i < all.size; }
  INLINE void operator++() { i += all.width_at(i); }
  INLINE String operator*() const { return all.part(i, i + all.width_at(i)); }
};
INLINE String::Cursor String::begin() const { return {*this, 0}; }

INLINE bool operator==(String a, String b) { return a.size == b.size && a.has_at(b, 0); }
INLINE bool operator!=(String a, String b) { return !(a == b); }
INLINE String operator+(String a, String b) { return a.append(b); }  // with append
INLINE bool truthy(String text) { return text.size; }
INLINE int order(String a, String b) {
  for (int i = 0; i < min(a.size, b.size); i++) if (a.chars[i] != b.chars[i]) return a.chars[i] - b.chars[i];
  return a.size - b.size;
}
INLINE bool operator<(String a, String b) { return order(a, b) < 0; }  // with order
INLINE bool operator>(String a, String b) { return b < a; }  // with order
INLINE bool operator<=(String a, String b) { return !(b < a); }  // with order
INLINE bool operator>=(String a, String b) { return !(a < b); }  // with order

// Collects the parts of a string.
struct Builder {
  Array<char16_t> chars = Array<char16_t>::blank(0);
  INLINE void add(String part) {
    int size = chars.length();
    if (RARELY(part.size > chars.body->capacity - size)) chars.reserve(2LL * size + part.size);
    chars.body->size += part.size;
    part.copy_to((char16_t*)chars.cells() + size);
  }
  String text() const { return {(char16_t*)chars.cells(), chars.length(), false, false}; }
};

template <class N> INLINE N charCodeAt(String text, i64 i, HERE) {
  return RARELY(!Index(i).within(text.size)) ? whole<N>(NaN, line) : N(text.chars[i]);
}
String fromCharCode(int code) {
  static char16_t ascii[128];
  auto* at = code >= 0 && code < 128 ? ascii + code : (char16_t*)String::blank(1).chars;
  *at = code;
  return {at, 1, false, false};
}
String fromCodePoint(i64 code, HERE) {
  if (code < 0 || code > 0x10ffff) stop("Invalid code point", line);
  if (code < 0x10000) return fromCharCode(code);
  return fromCharCode(0xd7c0 + (code >> 10)).append(fromCharCode(0xdc00 + (code & 1023)));
}

// Reads UTF-8. Each run of bytes that is not a character becomes U+FFFD.
String decode(const void* start, size_t size) {
  String text = String::blank(size);
  auto* to = (char16_t*)text.chars;
  for (auto *at = (const unsigned char*)start, *end = at + size; at < end;) {
    int code = *at++;
    if (RARELY(code > 127)) {
      int more = code < 0xc2 || code > 0xf4 ? -1 : 1 + (code >= 0xe0) + (code >= 0xf0);
      int low = code == 0xe0 ? 0xa0 : code == 0xf0 ? 0x90 : 0x80;
      int high = code == 0xed ? 0x9f : code == 0xf4 ? 0x8f : 0xbf;
      code &= 63 >> (more & 3);
      for (; more > 0 && at < end && *at >= low && *at <= high; more--, low = 0x80, high = 0xbf) {
        code = code << 6 | (*at++ & 63);
      }
      if (more) code = 0xfffd;
      if (code > 0xffff) *to++ = 0xd7c0 + (code >> 10), code = 0xdc00 + (code & 1023);
    }
    *to++ = code;
  }
  return text.part(0, to - text.chars);
}
// Passes each byte of the text's UTF-8 to `put`.
template <class F> INLINE void encode(String text, F put) {
  for (int i = 0; i < text.size; i++) {
    int code = text.chars[i];
    if (!RARELY(code > 127)) { put(code); continue; }
    code = text.point_at(i), i += code > 0xffff;
    if (code >> 11 == 0x1b) code = 0xfffd;
    int more = 1 + (code >= 0x800) + (code >= 0x10000);
    put(0xff80 >> more | code >> 6 * more);
    while (more--) put(0x80 | (code >> 6 * more & 63));
  }
}
Uint8Array utf8(String text) {
  int size = 0;
  encode(text, [&](int) { size++; });
  Uint8Array bytes = Uint8Array::blank(size);
  encode(text, [&, at = 0](int byte) mutable { bytes.put(at++, byte & 255); });
  return bytes;
}
String decodeText(Uint8Array bytes, i64 from = 0, i64 to = TO_THE_END) {
  Uint8Array part = bytes.subarray(from, to);
  return decode(part.start, part.size);
}
