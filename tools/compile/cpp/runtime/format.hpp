// Primitives as text.

// Writes the fewest digits that give a positive number back, as in 1.25e+02.
void shortest_digits(char* digits, double value) {
#if __cpp_lib_to_chars
  *std::to_chars(digits, digits + 31, value, std::chars_format::scientific).ptr = 0;
#else
  for (int places = value < 1e-307 ? 0 : 14;; places++) {
    snprintf(digits, 32, "%.*e", places, value);
    // Above a power of two the numbers are further apart, so the nearest digits may fail where the next do not.
    if (places == 15 && atof(digits) < value && digits[16] < '9') digits[16]++;
    if (atof(digits) == value) return;
  }
#endif
}

// Writes a number as JavaScript does, in at most 40 bytes, and returns the end.
template <class N> char* format(char* to, N value) {
  if (value < 0) *to++ = '-';
  if constexpr (is_double<N>) {
    value = abs(value);
    if (value < EXACT && i64(value) == value) return format(to, i64(value));
    if (!is_finite(value)) return to + snprintf(to, 9, value == value ? "Infinity" : "NaN");
    char digits[32];
    shortest_digits(digits, value);
    char* end = strchr(digits, 'e');
    int power = atoi(end + 1);
    while (end[-1] <= '0') end--;
    if (power < -6 || power > 20) return to + snprintf(to, 30, "%.*se%+d", int(end - digits), digits, power);
    int count = max(end - digits - 1, 1);
    digits[1] = digits[0];
    for (int i = min(power, 0); i < max(count, power + 1); i++) {
      if (i == power + 1) *to++ = '.';
      *to++ = i >= 0 && i < count ? digits[i + 1] : '0';
    }
    return to;
#if USES(i128)
  } else if constexpr (sizeof value > 8) {
    u128 size = value < 0 ? -u128(value) : value;
    if (!(size >> 64)) return format(to, u64(size));
    to = format(to, N(size / u64(1e18)));
    return to + snprintf(to, 19, "%018llu", u64(size % u64(1e18)));
#endif
  } else {
    return std::to_chars(to, to + 20, value < 0 ? -u64(value) : value).ptr;
  }
}

INLINE String widen(const char* start, const char* end) {
  String result = String::blank(end - start);
  for (auto* to = (char16_t*)result.start; start < end;) *to++ = *start++;
  return result;
}

template <class N, class = std::enable_if_t<is_number<N>>> String text(N value) {
  if constexpr (std::is_same_v<N, bool>) {
    return value ? u"true"_s : u"false"_s;
  } else {
    if (value >= 0 && value < 10 && int(value) == value) return u"0123456789"_s.item(value);
    char digits[48];
    return widen(digits, format(digits, value));
  }
}
INLINE String text(String value) { return value; }
String text(Nullish value) { return is_null(value) ? u"null"_s : u"undefined"_s; }
template <class T> String text(Maybe<T> maybe) {
  return is_present(maybe) ? text(maybe.value()) : text(nullish(maybe));
}

// Where short parts gather. On the stack, its unused end would hold stale pointers.
char16_t gathered[2048];

// Appends what has gathered, up to `end`.
NOINLINE String append_gathered(String done, char16_t* end) {
  String part = {gathered, int(end - gathered)};
  if (extend(done, part) || !part.size) return done;
  String copy = String::blank(part.size);
  part.copy_to(copy.start);
  return done.size ? append_anew(done, copy) : copy;
}

template <class N> NOINLINE char16_t* gather_number(char16_t* to, N value) {
  char digits[48];
  for (char *at = digits, *end = format(at, value); at < end;) *to++ = *at++;
  return to;
}
// Up to four digits, all at once and without a branch.
INLINE char16_t* gather_small(char16_t* to, unsigned value) {
  u64 pairs = value / 100 | u64(value % 100) << 32, tens = pairs * 103 >> 10 & 0xf0000000f;
  u64 digits = tens | (pairs - 10 * tens) << 16;
  unsigned zeros = __builtin_ctzll(digits | 1ULL << 48) / 16u;
  digits = (digits | 0x30003000300030) >> 16 * zeros;
  memcpy(to, &digits, 8);
  return to + 4 - zeros;
}

// Makes a string of primitives, of which long ones are not copied.
struct Builder {
  String done = u""_s;
  char16_t* end = gathered;
  INLINE String finish() {
    done = append_gathered(done, end);
    end = gathered;
    return done;
  }
  template <class T> INLINE void write(T value) {
    if (RARELY(end > gathered + 1900)) finish();
    if constexpr (is_number<T> && !std::is_same_v<T, bool>) {
      end = value >= 0 && value < 10000 && int(value) == value ? gather_small(end, value) : gather_number(end, value);
    } else if (String part = text(value); part.size == 1) {
      *end++ = *part.start;
    } else if (part.size > 128 || part.is_rope) {
      done = end > gathered || done.size ? append(finish(), part) : part;
    } else {
      end = part.copy_to(end);
    }
  }
};

template <class... Parts> String concat(Parts... parts) {
  Builder builder;
  (builder.write(parts), ...);
  return builder.finish();
}
INLINE String concat(String a, String b) { return append(a, b); }

template <class Items> String join_items(Items items, String separator) {
  Builder builder;
  for (int i = 0; i < items.length(); i++) {
    if (i && separator.size) builder.write(separator);
    if (is_present(items.item(i))) builder.write(items.item(i));
  }
  return builder.finish();
}

INLINE char digit_for(int value) { return value + (value < 10 ? '0' : 'a' - 10); }

// As in V8, the fraction gets digits until they tell the number from its neighbours.
String text_in_radix(double value, i64 radix) {
  if (radix == 10 || !is_finite(value)) return text(value);
  char digits[2200], *point = digits + 1100, *start = point, *end = point;
  double size = abs(value), integer = floor(size), fraction = size - integer;
  double error = fraction ? max((__builtin_nextafter(size, Infinity) - size) / 2, 5e-324) : 1;
  if (fraction >= error) *end++ = '.';
  while (fraction >= error) {
    fraction *= radix;
    error *= radix;
    int digit = fraction;
    fraction -= digit;
    *end++ = digit;
    if ((fraction > 0.5 || (fraction == 0.5 && digit & 1)) && fraction + error > 1) {
      while (--end > point && ++*end == radix) {
      }
      if (end == point) integer++;
      else end++;
      break;
    }
  }
  for (char* at = point + 1; at < end; at++) *at = digit_for(*at);
  for (; integer / radix >= EXACT; integer /= radix) *--start = '0';
  do {
    double digit = mod(integer, radix);
    *--start = digit_for(digit);
    integer = (integer - digit) / radix;
  } while (integer > 0);
  if (value < 0) *--start = '-';
  return widen(start, end);
}

String to_fixed(double value, i64 places) {
  if (!(abs(value) < 1e21)) return text(value);
  // A tie rounds away from zero. After the point it ends in 25 or 75, so nothing is carried.
  double halves = __builtin_ldexp(abs(value), places + 1);
  bool is_tie = halves < EXACT && i64(halves) == halves && i64(halves) & 1;
  if (is_tie && !places) return text(value + (value < 0 ? -0.5 : 0.5));
  char digits[128];
#if __cpp_lib_to_chars
  char* end = std::to_chars(digits, digits + 128, value + 0.0, std::chars_format::fixed, places + is_tie).ptr - is_tie;
#else
  char* end = digits + snprintf(digits, 128, "%.*f", int(places + is_tie), value + 0.0) - is_tie;
#endif
  end[-1] += is_tie;
  return widen(digits, end);
}

// Writes a finite number with `count` digits and an exponent. It starts from all the digits, to round a tie upwards.
String scientific(double value, int count, int& power) {
  char exact[800], digits[128], *to = digits;
  snprintf(exact, 800, "%.780e", abs(value));
  if (!count) {
    if (value) shortest_digits(exact, abs(value));
    char* end = strchr(exact, 'e');
    power = atoi(end + 1);
    while (end > exact + 1 && end[-1] <= '0') end--;
    count = max(end - exact - 1, 1);
    exact[count + 1] = '0';
  } else {
    power = atoi(exact + 783);
  }
  exact[1] = exact[0];
  exact[0] = '0';
  int at = count;
  if (exact[count + 1] >= '5') {
    for (; exact[at]++ == '9'; at--) exact[at] = '0';
  }
  power += !at;
  if (value < 0) *to++ = '-';
  for (int i = 0; i < count; i++) {
    if (i == 1) *to++ = '.';
    *to++ = exact[i + !!at];
  }
  return widen(digits, to + snprintf(to, 8, "e%+d", power));
}
// With -1 places, it has as many as it needs.
String to_exponential(double value, i64 places) {
  int power;
  return is_finite(value) ? scientific(value, places + 1, power) : text(value);
}
String to_precision(double value, i64 count) {
  if (!is_finite(value)) return text(value);
  int power;
  String with_exponent = scientific(value, count, power);
  if (power < -6 || power >= count) return with_exponent;
  char digits[128], *to = digits;
  int at = value < 0;
  if (at) *to++ = '-';
  for (int i = min(power, 0); i < count; i++) {
    if (i == power + 1) *to++ = '.';
    at += with_exponent.start[at] == '.';
    *to++ = i < 0 ? '0' : with_exponent.start[at++];
  }
  return widen(digits, to);
}
