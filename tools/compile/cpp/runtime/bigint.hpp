// bigint of any size.

// A 128-bit number; or, where `words[1]` is LARGE, `words[0]` points to a count and that many two's complement words.
struct BigInt {
  static constexpr u64 LARGE = 1ULL << 63;
  u64 words[2];
  constexpr BigInt(i128 value = 0) : words{u64(value), u64(value >> 64)} {}
  INLINE bool is_small() const { return words[1] != LARGE; }
  INLINE bool fits_i64() const { return i64(words[1]) == i64(words[0]) >> 63; }
  INLINE i128 small() const { return u128(words[1]) << 64 | words[0]; }
  INLINE static bool can_hold(i128 value) { return u64(value >> 64) != LARGE; }
  i64 size() const { return is_small() ? 2 : *(u64*)words[0]; }
  const u64* data() const { return is_small() ? words : (u64*)words[0] + 1; }
  bool is_negative() const { return i64(data()[size() - 1]) < 0; }
  u64 word(i64 i) const { return i < 0 ? 0 : i < size() ? data()[i] : -u64(is_negative()); }
  // The low bits.
  template <class T, class = std::enable_if_t<!std::is_class_v<T>>> INLINE explicit operator T() const {
    return T(is_small() ? small() : i128(u128(data()[1]) << 64 | data()[0]));
  }
  static u64* new_words(i64 size) {
    if (size > 1 << 24) stop("Maximum BigInt size exceeded", 0);
    return (u64*)allocate(8 * max(size, 2LL) + 8, NO_POINTERS) + 1;
  }
  static BigInt of_words(u64* words, i64 size) {
    while (size > 2 && i64(words[size - 1]) == i64(words[size - 2]) >> 63) size--;
    BigInt result;
    if (size <= 2 && words[1] != LARGE) result.words[0] = words[0], result.words[1] = words[1];
    else words[-1] = size, result.words[0] = u64(words - 1), result.words[1] = LARGE;
    return result;
  }
  // The number whose i-th word is `f(i)`.
  template <class F> APART static BigInt build(i64 size, F f) {
    u64* words = new_words(size = max(size, 2LL));
    for (i64 i = 0; i < size; i++) words[i] = f(i);
    return of_words(words, size);
  }
};

BigInt add_large(BigInt a, BigInt b, bool subtract) {
  u128 carry = subtract;
  return BigInt::build(max(a.size(), b.size()) + 1, [&](i64 i) {
    u128 sum = carry + a.word(i) + (subtract ? ~b.word(i) : b.word(i));
    return carry = sum >> 64, u64(sum);
  });
}
INLINE BigInt operator+(BigInt a, BigInt b) {
  i128 sum;
  bool quick = a.is_small() && b.is_small() && !__builtin_add_overflow(a.small(), b.small(), &sum) &&
    BigInt::can_hold(sum);
  return quick ? sum : add_large(a, b, false);
}
INLINE BigInt operator-(BigInt a, BigInt b) {
  i128 rest;
  bool quick = a.is_small() && b.is_small() && !__builtin_sub_overflow(a.small(), b.small(), &rest) &&
    BigInt::can_hold(rest);
  return quick ? rest : add_large(a, b, true);
}
INLINE BigInt operator-(BigInt a) { return BigInt() - a; }
INLINE BigInt operator~(BigInt a) { return BigInt(-1) - a; }
BigInt magnitude(BigInt a) { return a.is_negative() ? -a : a; }

APART int compare_large(BigInt a, BigInt b) {
  if (a.is_negative() != b.is_negative()) return a.is_negative() ? -1 : 1;
  for (i64 i = max(a.size(), b.size()); i--;) if (a.word(i) != b.word(i)) return a.word(i) < b.word(i) ? -1 : 1;
  return 0;
}
INLINE bool operator==(BigInt a, BigInt b) {
  return a.is_small() || b.is_small() ? a.small() == b.small() : !compare_large(a, b);
}
INLINE bool operator!=(BigInt a, BigInt b) { return !(a == b); }
INLINE bool operator<(BigInt a, BigInt b) {
  return a.is_small() && b.is_small() ? a.small() < b.small() : compare_large(a, b) < 0;
}
INLINE bool operator>(BigInt a, BigInt b) { return b < a; }
INLINE bool operator<=(BigInt a, BigInt b) { return !(b < a); }
INLINE bool operator>=(BigInt a, BigInt b) { return !(a < b); }
INLINE bool truthy(BigInt a) { return a.small() != 0; }

APART BigInt multiply_large(BigInt a, BigInt b) {
  BigInt x = magnitude(a), y = magnitude(b);
  i64 n = x.size(), m = y.size();
  u64* words = BigInt::new_words(n + m);
  const u64 *left = x.data(), *right = y.data();
  for (i64 i = 0; i < n; i++) {
    u128 carry = 0;
    for (i64 j = 0; j < m; j++, carry >>= 64) words[i + j] = carry += u128(left[i]) * right[j] + words[i + j];
    words[i + m] = carry;
  }
  BigInt product = BigInt::of_words(words, n + m);
  return a.is_negative() != b.is_negative() ? -product : product;
}
INLINE BigInt operator*(BigInt a, BigInt b) {
  return a.fits_i64() && b.fits_i64() ? i128(i64(a.words[0])) * i64(b.words[0]) : multiply_large(a, b);
}

template <class F> INLINE BigInt bitwise(BigInt a, BigInt b, F f) {
  if (a.is_small() && b.is_small() && BigInt::can_hold(f(a.small(), b.small()))) return f(a.small(), b.small());
  return BigInt::build(max(a.size(), b.size()), [=](i64 i) { return f(a.word(i), b.word(i)); });
}
INLINE BigInt operator&(BigInt a, BigInt b) { return bitwise(a, b, [](auto x, auto y) { return x & y; }); }
INLINE BigInt operator|(BigInt a, BigInt b) { return bitwise(a, b, [](auto x, auto y) { return x | y; }); }
INLINE BigInt operator^(BigInt a, BigInt b) { return bitwise(a, b, [](auto x, auto y) { return x ^ y; }); }

// Shifts left, or right for a negative count.
INLINE BigInt shift(BigInt a, i64 by) {
  if (a.fits_i64() && by >= 0 && by < 64) return i128(u128(a.small()) << by);
  if (a.is_small() && by <= 0) return a.small() >> min(-by, 127LL);
  return BigInt::build(a.size() + (by >> 6) + 1, [=](i64 i) {
    return u64((u128(a.word(i - (by >> 6))) << 64 | a.word(i - (by >> 6) - 1)) << (by & 63) >> 64);
  });
}
INLINE i64 shift_count(BigInt by) {
  return by.fits_i64() ? max(i64(by.words[0]), -EXACT) : by.is_negative() ? -EXACT : EXACT;
}
INLINE BigInt operator<<(BigInt a, BigInt by) { return shift(a, shift_count(by)); }
INLINE BigInt operator>>(BigInt a, BigInt by) { return shift(a, -shift_count(by)); }
template <class T> INLINE T shift_left(T value, int by) { return T(u128(value) << by); }
INLINE u64 shift_left_64(u64 value, u64 by) { return by < 64 ? value << by : 0; }

// Knuth's algorithm D. Returns the quotient, or else the remainder.
APART BigInt divide_large(BigInt a, BigInt b, bool quotient) {
  BigInt x = magnitude(a), y = magnitude(b);
  i64 m = y.size();
  while (!y.word(m - 1)) m--;
  int scale = __builtin_clzll(y.word(m - 1));
  x = shift(x, scale), y = shift(y, scale);
  i64 n = max(x.size(), m);
  u64 *rest = BigInt::new_words(n + 1), *digits = BigInt::new_words(n + 2);
  const u64* divisor = y.data();
  memcpy(rest, x.data(), 8 * x.size());
  for (i64 at = n - m; at >= 0; at--) {
    u64* part = rest + at;
    u64 digit = min<u128>((u128(part[m]) << 64 | part[m - 1]) / divisor[m - 1], ~0ULL), borrow = 0;
    for (i64 i = 0; i < m; i++) {
      u128 product = u128(digit) * divisor[i] + borrow;
      borrow = u64(product >> 64) + (part[i] < u64(product));
      part[i] -= u64(product);
    }
    for (part[m] -= borrow; part[m]; digit--) {
      u128 carry = 0;
      for (i64 i = 0; i < m; i++, carry >>= 64) part[i] = carry += u128(part[i]) + divisor[i];
      part[m] += u64(carry);
    }
    digits[at] = digit;
  }
  BigInt result = quotient ? BigInt::of_words(digits, n + 2) : shift(BigInt::of_words(rest, n + 1), -scale);
  return a.is_negative() != (quotient && b.is_negative()) ? -result : result;
}
template <bool QUOTIENT, class T> INLINE T divide(T a, T b, int line) {
  if (RARELY(b == T(0))) stop("Division by zero", line);
  if constexpr (std::is_class_v<T>) {
    return a.is_small() && b.is_small() ? divide<QUOTIENT>(a.small(), b.small(), line) : divide_large(a, b, QUOTIENT);
  } else {
    if (sizeof(T) > 8 && T(u64(a)) == a && T(u64(b)) == b) return QUOTIENT ? u64(a) / u64(b) : u64(a) % u64(b);
    return QUOTIENT ? a / b : a % b;
  }
}
template <class T> INLINE T quotient(T a, T b, HERE) { return divide<true>(a, b, line); }
template <class T> INLINE T remainder(T a, T b, HERE) { return divide<false>(a, b, line); }

BigInt big_power(BigInt base, BigInt exponent, HERE) {
  if (exponent.is_negative()) stop("Exponent must be non-negative", line);
  BigInt result = 1;
  for (; exponent != 0; exponent = shift(exponent, -1)) {
    if (exponent.word(0) & 1) result = result * base;
    if (exponent != 1) base = base * base;
  }
  return result;
}
BigInt as_uint(i64 bits, BigInt value) { return value & (shift(1, bits) - 1); }
BigInt as_int(i64 bits, BigInt value) { return as_uint(bits, value + shift(1, bits - 1)) - shift(1, bits - 1); }

double to_double(BigInt value) {
  if (value.is_small()) return value.small();
  // A last bit that stands for all the dropped ones makes it round once.
  BigInt size = magnitude(value);
  i64 dropped = max(64 * (size.size() - 3), 0LL);
  while (shift(size, -dropped - 120) != 0) dropped += 32;
  BigInt top = shift(size, -dropped);
  double result = std::ldexp(double(top.small() | (shift(top, dropped) != size)), min(dropped, 2000LL));
  return value.is_negative() ? -result : result;
}
template <class N, class T> INLINE N from_bigint(T value, HERE) {
  BigInt big = value;
  return big.fits_i64() && u64(big) + EXACT <= 2 * EXACT ? N(i64(big)) : whole<N>(to_double(big), line);
}
template <class N> INLINE BigInt to_bigint(N value, HERE) {
  if (RARELY(!is_integer(value))) stop("a number that is not an integer cannot be converted to a BigInt", line);
  if (is_whole<N> || std::fabs(value) < 0x1p63) return i64(value);
  int exponent;
  i64 digits = std::ldexp(std::frexp(value, &exponent), 53);
  return shift(digits, exponent - 53);
}
template <class N> INLINE i128 to_i128(N value, HERE) {
  if constexpr (is_whole<N>) return value;
  else if (std::fabs(value) >= 0x1p126) stop("BigInt() of a number past 2^126", line);
  else return to_bigint(value, line).small();
}
// Negative, zero or positive as `a` is less than, equal to or greater than `b`; or NaN.
template <class N> INLINE double compare(BigInt a, N b) {
  if (!is_whole<N> && !std::isfinite(b)) return -b;
  N below = is_whole<N> ? b : N(std::floor(b));
  BigInt other = to_bigint(below);
  return a < other ? -1 : a > other ? 1 : below - b;
}
