// Numbers from text.

// 99 for what is neither a digit nor a letter.
INLINE int digit_of(int c) {
  return unsigned(c - '0') < 10 ? c - '0' : unsigned((c | 32) - 'a') < 26 ? c % 32 + 9 : 99;
}

// The radix that a prefix such as 0x gives, or else 0.
int prefix_radix(String text) {
  int letter = text.size > 2 && text.code_at(0) == '0' ? text.code_at(1) | 32 : 0;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

// Reads digits from `at` for as long as there are any. A last bit that stands for the dropped ones makes it round once.
double read_digits(String text, int& at, int radix) {
  u64 value = 0;
  double scale = 1;
  int first = at;
  for (int digit; at < text.size && (digit = digit_of(text.code_at(at))) < radix; at++) {
    if (value >> 58) {
      value |= digit > 0;
      scale *= radix;
    } else {
      value = value * radix + digit;
    }
  }
  return at > first ? value * scale : NaN;
}

// Reads the longest decimal number at the start, and sets `end` after it.
double read_decimal(String text, int& end) {
  // Up to 15 digits and a power of ten are exact, so their quotient is rounded once.
  double digits = 0, scale = 0;
  int count = 0, c = 0;
  for (end = text.size && (*text.start == '-' || *text.start == '+'); end < text.size; end++) {
    c = text.start[end];
    if (c == '.' && !scale) {
      scale = 1;
      continue;
    }
    if (unsigned(c - '0') > 9) break;
    digits = digits * 10 + (c - '0');
    scale *= 10;
    count++;
  }
  if (!count && c != 'I') return NaN;
  if (count && count < 16 && (c | 32) != 'e') return (*text.start == '-' ? -digits : digits) / max(scale, 1);
  char few[64], *bytes = text.size < 64 ? few : (char*)allocate(text.size + 1, NO_POINTERS), *rest;
  for (int i = 0; i <= text.size; i++) bytes[i] = i < text.size ? min(text.code_at(i), 127) : 0;
  end = 8 + (*bytes == '-' || *bytes == '+');
  if (!strncmp(bytes + end - 8, "Infinity", 8)) return *bytes == '-' ? -Infinity : Infinity;
  bytes[strspn(bytes, "0123456789.eE+-")] = 0;
  double value = strtod(bytes, &rest);
  end = rest - bytes;
  return end ? value : NaN;
}

// The usual case: an integer other than -0, in at most 18 units. So short a string is no rope.
INLINE bool read_short(String text, i64& value) {
  if (unsigned(text.size - 1) > 17) return false;
  bool is_negative = text.start[0] == '-';
  value = 0;
  for (int at = is_negative; at < text.size; at++) {
    unsigned digit = text.start[at] - '0';
    if (digit > 9) return false;
    value = value * 10 + digit;
  }
  if (is_negative) value = -value;
  return value || !is_negative;
}

NOINLINE double read_number(String text) {
  text = text.trim();
  int end = 2, radix = prefix_radix(text);
  double value = radix ? read_digits(text, end, radix) : read_decimal(text, end);
  return !text.size ? 0 : end == text.size ? value : NaN;
}

// For what cannot be text.
template <class T> INLINE double numeric(T value) {
  if constexpr (!std::is_same_v<T, Nullish>) {
    if (is_present(value)) return value_of(value);
  }
  return is_null(value) ? 0 : NaN;
}
double number(String text) {
  i64 value;
  return read_short(text, value) ? value : read_number(text);
}
INLINE double number(Maybe<String> maybe) {
  return is_present(maybe) ? number(maybe.value()) : numeric(nullish(maybe));
}
i64 whole_number(String text, HERE) {
  i64 value;
  return read_short(text, value) && is_exact(value) ? value : whole(read_number(text), line);
}

double parse_float(String text) {
  int end;
  i64 value;
  return read_short(text, value) ? value : read_decimal(text.trim_start(), end);
}
double parse_int(String text, int radix) {
  bool is_decimal = !radix || radix == 10;
  if (i64 value; is_decimal && read_short(text, value)) return value;
  text = text.trim_start();
  bool is_negative = text.has_at(u"-"_s, 0);
  text = text.part(is_negative || text.has_at(u"+"_s, 0), text.size);
  int end = 0;
  if ((!radix || radix == 16) && (text.has_at(u"0x"_s, 0) || text.has_at(u"0X"_s, 0))) {
    radix = 16;
    end = 2;
  }
  if (!radix) radix = 10;
  double value = radix < 2 || radix > 36 ? NaN : read_digits(text, end, radix);
  if (value > EXACT && radix == 10) value = read_decimal(text.part(0, end), end);
  return is_negative ? -value : value;
}

// The number that is written so, or else NaN.
double array_index_of(String key) {
  if (!key.size || key.size > 25 || (key.start[0] > '9' && key.start[0] != 'I')) return NaN;
  if (i64 value; key.start[0] > '0' && key.size < 16 && read_short(key, value)) return value;
  double value = read_number(key);
  return text(value) == key ? value : NaN;
}
