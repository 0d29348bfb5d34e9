// Values as text, and numbers from text.

// Writes a number as JavaScript does, in at most 32 bytes, and returns the end.
template <class N> char* format(char* to, N value) {
  if constexpr (is_whole<N>) return std::to_chars(to, to + 32, value).ptr;
  else {
    if (std::fabs(value) < EXACT && i64(value) == value) return format(to, i64(value));
    if (value < 0) *to++ = '-', value = -value;
    if (!std::isfinite(value)) return to + snprintf(to, 9, value == value ? "Infinity" : "NaN");
    char digits[32] = {};
    char* mark = strchr((std::to_chars(digits, digits + 31, value, std::chars_format::scientific), digits), 'e');
    int power = atoi(mark + 1), count = max<int>(mark - digits - 1, 1);
    if (power < -6 || power > 20) return to + snprintf(to, 30, "%.*se%+d", int(mark - digits), digits, power);
    digits[1] = digits[0];
    for (int i = min(power, 0); i < max(count, power + 1); i++) {
      if (i == power + 1) *to++ = '.';
      *to++ = i >= 0 && i < count ? digits[i + 1] : '0';
    }
    return to;
  }
}

template <class N> using Narrow = std::enable_if_t<std::is_arithmetic_v<N> && sizeof(N) != 16>;
template <class N, class = Narrow<N>> String text(N value) {
  if constexpr (std::is_same_v<N, bool>) return value ? u"true"_s : u"false"_s;
  else {
    if (value >= 0 && value < 10 && int(value) == value) return u"0123456789"_s.part(value, value + 1);
    char digits[32];
    return decode(digits, format(digits, value) - digits);
  }
}
INLINE String text(String value) { return value; }
String text(Nullish value) { return value.state == IS_NULL ? u"null"_s : u"undefined"_s; }

int checked_radix(i64 radix, int line) {
  if (radix < 2 || radix > 36) stop("the radix must be between 2 and 36", line);
  return radix;
}
String text(BigInt value, i64 radix = 10, HERE) {
  int per_chunk = 0, base = checked_radix(radix, line);
  u64 chunk = 1;
  for (; chunk <= ~0ULL / base; per_chunk++) chunk *= base;
  BigInt size = magnitude(value);
  i64 count = size.size();
  u64* words = (u64*)memcpy(BigInt::new_words(count), size.data(), 8 * count);
  String result = String::blank(count * (per_chunk + 1) + 1);
  auto* at = (char16_t*)result.chars + result.size;
  while (count) {
    u64 rest = 0;
    for (i64 i = count; i--;) {
      u128 part = u128(rest) << 64 | words[i];
      words[i] = part / chunk, rest = part % chunk;
    }
    while (count && !words[count - 1]) count--;
    for (int i = 0; i < per_chunk && (count || rest || !i); i++, rest /= base) {
      *--at = rest % base + (rest % base < 10 ? '0' : 'W');
    }
  }
  if (value.is_negative()) *--at = '-';
  return result.part(at - result.chars, result.size);
}
template <class T> String text(Maybe<T> maybe) {
  return is_present(maybe) ? text(maybe.value) : text(Nullish{maybe.state});
}

template <class N> String text_in_radix(N value, i64 radix, HERE) {
  if (checked_radix(radix, line) == 10 || !std::isfinite(value)) return text(value);
  if (!is_integer(value) || !(abs(value) < (radix & (radix - 1) ? 0x1p53 : 0x1p63))) {
    stop("toString with a radix needs a safe integer", line);
  }
  char digits[72];
  return decode(digits, std::to_chars(digits, digits + 72, i64(value), radix).ptr - digits);
}
String toFixed(double value, i64 places = 0, HERE) {
  if (places < 0 || places > 100) stop("toFixed() digits argument must be between 0 and 100", line);
  if (!(std::fabs(value) < 1e21)) return text(value);
  // A tie rounds away from zero. After the point it ends in 25 or 75, so nothing is carried.
  bool tie = std::fmod(std::ldexp(std::fabs(value), places + 1), 2) == 1;
  if (tie && !places) value = std::round(value), tie = false;
  char digits[128];
  char* end = std::to_chars(digits, digits + 128, value + 0.0, std::chars_format::fixed, places + tie).ptr - tie;
  end[-1] += tie;
  return decode(digits, end - digits);
}

// Writes a finite number with `count` digits and an exponent. It starts from all the digits, to round a tie upwards.
String scientific(double value, int count, int& power) {
  char exact[800] = {}, digits[128], *to = digits;
  std::to_chars(exact, exact + 799, std::fabs(value), std::chars_format::scientific, 780);
  power = atoi(exact + 783), exact[1] = exact[0], exact[0] = '0';
  int at = count;
  if (exact[count + 1] >= '5') for (; exact[at]++ == '9'; at--) exact[at] = '0';
  power += !at;
  if (value < 0) *to++ = '-';
  for (int i = 0; i < count; i++) {
    if (i == 1) *to++ = '.';
    *to++ = exact[i + !!at];
  }
  return decode(digits, to - digits + snprintf(to, 8, "e%+d", power));
}
String toExponential(double value, i64 places, HERE) {
  if (!std::isfinite(value)) return text(value);
  if (places < 0 || places > 100) stop("toExponential() argument must be between 0 and 100", line);
  int power;
  return scientific(value, places + 1, power);
}
String toPrecision(double value, i64 count, HERE) {
  if (!std::isfinite(value)) return text(value);
  if (count < 1 || count > 100) stop("toPrecision() argument must be between 1 and 100", line);
  int power;
  String with_exponent = scientific(value, count, power);
  return power < -6 || power >= count ? with_exponent : toFixed(value, count - 1 - power, line);
}

template <class... Parts> String concat(Parts... parts) {
  String all[] = {text(parts)...};
  i64 size = 0;
  for (String part : all) size += part.size;
  // A long part is not copied, in case it is a string that keeps growing.
  String result = String::blank(size < 256 ? size : 0);
  for (int i = 0, at = 0; i < int(sizeof...(parts)); at += all[i++].size) {
    if (size < 256) all[i].copy_to(result.chars + at);
    else result = result.append(all[i]);
  }
  return result;
}
template <class Items, class F> Array<String> texts_of(Items items, F f) {
  return Array<String>::generate(items.length(), [&](Nullish, int i) {
    return items.has(i) ? f(items.item(i)) : u""_s;
  });
}
template <class Items> String join_items(Items items, String separator) {
  Builder result;
  for (int i = 0; i < items.length(); i++) {
    if (i) result.add(separator);
    if (auto item = items.get(i); is_present(item)) result.add(text(value_of(item)));
  }
  return result.text();
}

INLINE int digit_of(char16_t c) {
  return c >= '0' && c <= '9' ? c - '0' : c > 64 && c < 123 && (c - 1) % 32 < 26 ? c % 32 + 9 : 99;
}
// The radix that a prefix such as 0x gives, or else 0.
int prefix_radix(String text) {
  int letter = text.size > 2 && text.chars[0] == '0' ? text.chars[1] | 32 : 0;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}
// Reads digits from `at` for as long as there are any.
double read_digits(String text, int& at, int radix) {
  long double value = 0;
  int first = at;
  while (at < text.size && digit_of(text.chars[at]) < radix) value = value * radix + digit_of(text.chars[at++]);
  return at > first ? value : NaN;
}
// Reads the longest number at the start, in `radix` if that is not 0, and sets `end` after it.
double read_number(String text, int& end, int radix = 0) {
  char *bytes = (char*)allocate(text.size + 1, NO_POINTERS), *rest;
  for (int i = 0; i < text.size; i++) bytes[i] = min<int>(text.chars[i], 127);
  int signs = *bytes == '-' || *bytes == '+';
  if (!strncmp(bytes + signs, "Infinity", 8)) return end = signs + 8, *bytes == '-' ? -Infinity : Infinity;
  bytes[radix ? 2 + strspn(bytes + 2, "0123456789abcdefABCDEF") : strspn(bytes, "0123456789.eE+-")] = 0;
  double value = radix & 15 ? strtoull(bytes + 2, &rest, radix) : strtod(bytes, &rest);
  if (radix & 15 && value == 0x1p64) stop("a binary or octal number is too long; use BigInt", 0);
  return (end = rest - bytes) ? value : NaN;
}
// The usual case: at most 15 digits, perhaps after a minus sign.
INLINE bool read_short(String text, i64& value) {
  int at = text.size > 1 && text.chars[0] == '-';
  if (text.size > 15) return false;
  for (value = 0; at < text.size && unsigned(text.chars[at] - '0') < 10; at++) {
    value = value * 10 + text.chars[at] - '0';
  }
  if (text.size && text.chars[0] == '-' && !(value = -value)) return false;
  return text.size && at == text.size;
}

// Text as an index, which only a plain numeral is.
i64 index_in(String text) {
  i64 value;
  return read_short(text, value) && (text.size == 1 || text.chars[0] != '0') ? value : -1;
}

template <class N> N number(String text, HERE) {
  if (i64 value; read_short(text, value)) return value;
  text = text.trim();
  int end;
  double value = read_number(text, end, prefix_radix(text));
  return whole<N>(!text.size ? 0 : end == text.size ? value : NaN, line);
}
template <class N> N number(Maybe<String> text, HERE) {
  return is_present(text) ? number<N>(text.value, line) : whole<N>(NaN, line);
}
template <class N> N parseFloat(String text, HERE) {
  int end;
  if (i64 value; read_short(text, value)) return value;
  return whole<N>(read_number(text.trimStart(), end), line);
}
template <class N> N parseInt(String text, i64 radix = 0, HERE) {
  if (i64 value; (!radix || radix == 10) && read_short(text, value)) return value;
  text = text.trimStart();
  bool negative = text.has_at(u"-"_s, 0);
  text = text.slice(negative || text.has_at(u"+"_s, 0));
  if ((!radix || radix == 16) && (text.has_at(u"0x"_s, 0) || text.has_at(u"0X"_s, 0))) radix = 16, text = text.slice(2);
  int end = 0;
  double value = radix < 0 || radix == 1 || radix > 36 ? NaN : read_digits(text, end, radix ? radix : 10);
  if (value > EXACT && (!radix || radix == 10)) value = read_number(text.part(0, end), end);
  return whole<N>(negative ? -value : value, line);
}
BigInt parse_bigint(String text, HERE) {
  if (i64 value; read_short(text, value)) return value;
  text = text.trim();
  int radix = prefix_radix(text), at = radix ? 2 : text.size > 1 && (text.chars[0] == '-' || text.chars[0] == '+');
  BigInt value;
  for (radix = radix ? radix : 10; at < text.size;) {
    i64 chunk = 0, scale = 1;
    for (; at < text.size && scale < 1LL << 58; scale *= radix) {
      int digit = digit_of(text.chars[at++]);
      if (digit >= radix) stop("this text cannot be converted to a BigInt", line);
      chunk = chunk * radix + digit;
    }
    value = value * scale + chunk;
  }
  return text.size && text.chars[0] == '-' ? -value : value;
}
