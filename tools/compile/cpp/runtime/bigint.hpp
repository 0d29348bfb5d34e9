// bigint of any size.

// A 128-bit number; or, where `words[1]` is LARGE, `words[0]` points to a count and that many limbs in two's
// complement.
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
  u64 limb(i64 i) const { return i < 0 ? 0 : i < size() ? data()[i] : -u64(is_negative()); }
  // Its size without the zeros at the top.
  i64 limb_count() const {
    i64 count = size();
    while (count && !data()[count - 1]) count--;
    return count;
  }
  // The low bits.
  template <class T, class = std::enable_if_t<!std::is_class_v<T>>> INLINE explicit operator T() const {
    return T(is_small() ? small() : i128(u128(data()[1]) << 64 | data()[0]));
  }
  static u64* new_limbs(i64 size, bool will_fill = true) {
    if (size > (1 << 24) + 2) throw_error(RANGE_ERROR, "Maximum BigInt size exceeded", 0);
    return (u64*)allocate(8 * size + 8, NO_POINTERS, will_fill) + 1;
  }
  // It takes over at least two limbs from `new_limbs`.
  static BigInt of_limbs(u64* limbs, i64 size) {
    while (size > 2 && i64(limbs[size - 1]) == i64(limbs[size - 2]) >> 63) size--;
    limbs[-1] = size;
    return size == 2 && limbs[1] != LARGE ? u128(limbs[1]) << 64 | limbs[0] : u128(LARGE) << 64 | u64(limbs - 1);
  }
};

// Adds `b ^ flip` and `flip & 1`, which subtracts if `flip` is all ones.
NOINLINE BigInt add_large(BigInt a, BigInt b, u64 flip) {
  i64 size = max(a.size(), b.size()) + 1, common = min(a.size(), b.size()), i = 0;
  u64 *sum = BigInt::new_limbs(size), carry = flip & 1;
  auto step = [&](u64 x, u64 y) {
    u64 next = __builtin_add_overflow(x, y ^ flip, &x);
    carry = next + __builtin_add_overflow(x, carry, &x);
    sum[i] = x;
  };
  for (const u64 *x = a.data(), *y = b.data(); i < common; i++) step(x[i], y[i]);
  for (; i < size; i++) step(a.limb(i), b.limb(i));
  return BigInt::of_limbs(sum, size);
}
INLINE BigInt operator+(BigInt a, BigInt b) {
  i128 sum;
  bool is_quick = a.is_small() && b.is_small() && !__builtin_add_overflow(a.small(), b.small(), &sum);
  return is_quick && BigInt::can_hold(sum) ? sum : add_large(a, b, 0);
}
INLINE BigInt operator-(BigInt a, BigInt b) {
  i128 rest;
  bool is_quick = a.is_small() && b.is_small() && !__builtin_sub_overflow(a.small(), b.small(), &rest);
  return is_quick && BigInt::can_hold(rest) ? rest : add_large(a, b, -1);
}
INLINE BigInt operator-(BigInt a) { return BigInt() - a; }
INLINE BigInt operator~(BigInt a) { return BigInt(-1) - a; }
BigInt negated_if(bool condition, BigInt a) { return condition ? -a : a; }
BigInt magnitude(BigInt a) { return negated_if(a.is_negative(), a); }

NOINLINE int compare_large(BigInt a, BigInt b) {
  if (a.is_negative() != b.is_negative()) return a.is_negative() ? -1 : 1;
  for (i64 i = max(a.size(), b.size()); i--;) {
    if (a.limb(i) != b.limb(i)) return a.limb(i) < b.limb(i) ? -1 : 1;
  }
  return 0;
}
INLINE bool operator==(BigInt a, BigInt b) {
  return a.is_small() || b.is_small() ? a.small() == b.small() : !compare_large(a, b);
}
INLINE bool operator<(BigInt a, BigInt b) {
  return a.is_small() && b.is_small() ? a.small() < b.small() : compare_large(a, b) < 0;
}
INLINE bool truthy(BigInt a) { return a.small() != 0; }

NOINLINE BigInt multiply_large(BigInt a, BigInt b) {
  BigInt x = magnitude(a), y = magnitude(b);
  i64 n = x.limb_count(), m = y.limb_count();
  u64* product = BigInt::new_limbs(n + m + 2, false);
  multiply_limbs(product, x.data(), n, y.data(), m);
  return negated_if(a.is_negative() != b.is_negative(), BigInt::of_limbs(product, n + m + 2));
}
INLINE BigInt operator*(BigInt a, BigInt b) {
  return a.fits_i64() && b.fits_i64() ? i128(i64(a.words[0])) * i64(b.words[0]) : multiply_large(a, b);
}

// Two limbs, which the processor takes at once.
using LimbPair __attribute__((vector_size(16), aligned(8), may_alias)) = u64;

template <class F> NOINLINE BigInt bitwise_large(BigInt a, BigInt b, F f) {
  if (a.size() < b.size()) return bitwise_large(b, a, f);
  const u64 *x = a.data(), *y = b.data(), fill = b.limb(b.size());
  // A short mask gives a short result.
  i64 common = b.size(), size = f(0ULL, fill) == f(~0ULL, fill) ? common : a.size(), i = 0;
  u64* limbs = BigInt::new_limbs(size);
  for (; i + 1 < common; i += 2) *(LimbPair*)(limbs + i) = f(*(LimbPair*)(x + i), *(LimbPair*)(y + i));
  for (; i < size; i++) limbs[i] = f(x[i], i < common ? y[i] : fill);
  return BigInt::of_limbs(limbs, size);
}
template <class F> INLINE BigInt bitwise(BigInt a, BigInt b, F f) {
  i128 result = f(a.small(), b.small());
  return a.is_small() && b.is_small() && BigInt::can_hold(result) ? result : bitwise_large(a, b, f);
}
INLINE BigInt operator&(BigInt a, BigInt b) {
  return bitwise(a, b, [](auto x, auto y) { return x & y; });
}
INLINE BigInt operator|(BigInt a, BigInt b) {
  return bitwise(a, b, [](auto x, auto y) { return x | y; });
}
INLINE BigInt operator^(BigInt a, BigInt b) {
  return bitwise(a, b, [](auto x, auto y) { return x ^ y; });
}

NOINLINE BigInt shift_large(BigInt a, i64 by) {
  if (a == 0) return a;
  i64 skip = by >> 6, bits = by & 63, size = max(a.size() + skip + 1, 2), i = max(skip, 0);
  u64* limbs = BigInt::new_limbs(size);
  memset(limbs, 0, 8 * i);
  for (const u64* x = a.data(); i < size; i++) {
    for (i64 end = i > skip ? a.size() + skip - 1 : 0; i < end; i += 2) {
      *(LimbPair*)(limbs + i) = *(LimbPair*)(x + i - skip) << bits | *(LimbPair*)(x + i - skip - 1) >> 1 >> (63 - bits);
    }
    limbs[i] = a.limb(i - skip) << bits | a.limb(i - skip - 1) >> 1 >> (63 - bits);
  }
  return BigInt::of_limbs(limbs, size);
}
// Shifts left, or right for a negative count.
INLINE BigInt shift(BigInt a, i64 by) {
  if (a.fits_i64() && u64(by) < 64) return i128(u128(a.small()) << by);
  return a.is_small() && by <= 0 ? a.small() >> min(-by, 127) : shift_large(a, by);
}
INLINE i64 shift_count(BigInt by) { return by.fits_i64() ? max(i64(by), -EXACT) : by.is_negative() ? -EXACT : EXACT; }
INLINE BigInt operator<<(BigInt a, BigInt by) { return shift(a, shift_count(by)); }
INLINE BigInt operator>>(BigInt a, BigInt by) { return shift(a, -shift_count(by)); }

// For a bigint of a fixed width, and a count from 0 up.
template <class T> INLINE T shift_left(T value, BigInt by) {
  return by < 8 * sizeof value ? T(u128(value) << int(by)) : 0;
}
template <class T> INLINE T shift_right(T value, BigInt by) {
  return by < 8 * sizeof value ? value >> int(by) : -T(value < 0);
}

BigInt divide_magnitudes(BigInt& a, BigInt b, BigInt& inverse);

// Nearly 2^(128 m) / b, for a `b` of m limbs, by Newton's method from that of its top half.
BigInt reciprocal(BigInt b) {
  i64 m = b.limb_count(), half = m / 2 + 3;
  BigInt power = shift_large(1, 128 * m), none;
  if (m < MANY_LIMBS) return divide_magnitudes(power, b, none);
  BigInt rough = reciprocal(shift_large(b, 64 * (half - m)));
  BigInt error = shift_large(shift_large(1, 64 * (m + half)) - b * rough, 64 * (2 - half));
  return shift_large(rough, 64 * (m - half)) + shift_large(rough * error, -64 * (half + 2));
}

// Divides one positive number by another, leaves the remainder in `a` and returns the quotient. `inverse` is 0, or the
// reciprocal of `b` that an earlier call has left there.
BigInt divide_magnitudes(BigInt& a, BigInt b, BigInt& inverse) {
  i64 m = b.limb_count(), n = a.limb_count() - m;
  if (n < 0) return 0;
  if (min(n, m) >= (inverse == 0 ? 3 : 1) * MANY_LIMBS) {
    if (n > m) {
      // Each half of the quotient in turn.
      i64 bits = n / 2 * 64;
      BigInt top = shift_large(a, -bits), rest = top, high = divide_magnitudes(rest, b, inverse);
      a = a - shift_large(top - rest, bits);
      return shift_large(high, bits) + divide_magnitudes(a, b, inverse);
    }
    // Barrett's estimate is off by a few at most. For a short quotient the top limbs are enough.
    i64 used = inverse == 0 && m > 2 * n ? n + 3 : m;
    BigInt factor = used < m ? reciprocal(shift_large(b, 64 * (used - m)))
      : inverse == 0         ? inverse = reciprocal(b)
                             : inverse;
    BigInt quotient = shift_large(shift_large(a, 64 * (1 - m)) * factor, -64 * (used + 1));
    for (a = a - quotient * b; a.is_negative(); a = a + b) quotient = quotient - 1;
    for (; a >= b; a = a - b) quotient = quotient + 1;
    return quotient;
  }
  // Knuth's algorithm D. It subtracts the divisor by adding its complement.
  int scale = __builtin_clzll(b.limb(m - 1));
  BigInt scaled = shift_large(a, scale), divisor = shift_large(b, scale), complement = -divisor;
  u64 *rest = BigInt::new_limbs(n + m + 1), *digits = BigInt::new_limbs(n + 2, false);
  for (i64 i = 0; i <= n + m; i++) rest[i] = scaled.limb(i);
  for (i64 at = n; at >= 0; at--) {
    u64 *part = rest + at, digit = min((u128(part[m]) << 64 | part[m - 1]) / divisor.data()[m - 1], ~0ULL);
    for (part[m] += add_product(part, complement.data(), m, digit) - digit; part[m]; digit--) {
      part[m] += add_product(part, divisor.data(), m, 1);
    }
    digits[at] = digit;
  }
  a = shift(BigInt::of_limbs(rest, m + 1), -scale);
  return BigInt::of_limbs(digits, n + 2);
}
NOINLINE BigInt divide_large(BigInt a, BigInt b, bool wants_quotient) {
  BigInt rest = magnitude(a), inverse, quotient = divide_magnitudes(rest, magnitude(b), inverse);
  return wants_quotient ? negated_if(a.is_negative() != b.is_negative(), quotient) : negated_if(a.is_negative(), rest);
}
template <bool QUOTIENT, class T> INLINE T divide(T a, T b, int line) {
  if (RARELY(b == T(0))) throw_error(RANGE_ERROR, "Division by zero", line);
  if constexpr (std::is_class_v<T>) {
#if USES(BigInt)
    return a.is_small() && b.is_small() ? divide<QUOTIENT>(a.small(), b.small(), line) : divide_large(a, b, QUOTIENT);
#endif
  } else {
    if constexpr (sizeof(T) > 8) {
      if (!((a | b) >> 64)) return divide<QUOTIENT>(u64(a), u64(b), line);
    } else if (divides_quickly(a, b)) {
      return QUOTIENT ? unsigned(a) / unsigned(b) : unsigned(a) % unsigned(b);
    }
    // The least number of a type cannot be divided by -1, even for the remainder.
    return QUOTIENT ? a / b : T(-1) < 0 && b == T(-1) ? 0 : a % b;
  }
}
template <class T> INLINE T quotient(T a, T b, HERE) { return divide<true>(a, b, line); }
template <class T> INLINE T remainder(T a, T b, HERE) { return divide<false>(a, b, line); }

BigInt big_power(BigInt base, BigInt exponent, HERE) {
  if (exponent.is_negative()) throw_error(RANGE_ERROR, "Exponent must be positive", line);
  i64 count = exponent.fits_i64() ? i64(exponent) : EXACT + (i64(exponent) & 1);
  if (count >> 30 && (base > 1 || base < -1)) throw_error(RANGE_ERROR, "Maximum BigInt size exceeded", line);
  if (base == 2) return shift(1, count);
  BigInt result = 1;
  for (int bit = 63 - __builtin_clzll(count | 1); bit >= 0; bit--) {
    result = result * result;
    if (count >> bit & 1) result = result * base;
  }
  return result;
}
INLINE BigInt as_uint(i64 bits, BigInt value) {
  if (bits < 128) return i128(u128(i128(value)) & ((u128(1) << bits) - 1));
  return bits >= 64 * value.size() && !value.is_negative() ? value : value & (shift(1, bits) - 1);
}
INLINE BigInt as_int(i64 bits, BigInt value) {
  if (bits < 128) return bits ? i128(u128(i128(value)) << (128 - bits)) >> (128 - bits) : 0;
  return bits >= 64 * value.size() ? value : as_uint(bits, value + shift(1, bits - 1)) - shift(1, bits - 1);
}

INLINE double to_double(BigInt value) {
  if (value.is_small()) return value.fits_i64() ? double(i64(value)) : double(value.small());
  // A last bit that stands for all the dropped ones makes it round once.
  BigInt size = magnitude(value);
  i64 dropped = size.limb_count() - 2;
  u128 top = u128(size.limb(dropped + 1)) << 64 | size.limb(dropped);
  for (i64 i = 0; i < dropped; i++) top |= size.limb(i) > 0;
  return __builtin_ldexp(value.is_negative() ? -double(top) : double(top), 64 * dropped);
}
NOINLINE BigInt large_bigint(double value) {
  int exponent;
  i64 digits = __builtin_frexp(value, &exponent) * EXACT;
  return shift(digits, exponent - 53);
}
[[noreturn]] COLD void refuse_fraction(double value, int line) {
  char digits[48], message[128];
  *format(digits, value) = 0;
  snprintf(message, 128, "The number %s cannot be converted to a BigInt because it is not an integer", digits);
  throw_error(RANGE_ERROR, message, line);
}
INLINE BigInt to_bigint(double value, HERE) {
  if (RARELY(!is_integer(value))) refuse_fraction(value, line);
  return abs(value) < 0x1p63 ? i64(value) : large_bigint(value);
}
// Negative, zero or positive as `a` is less than, equal to or greater than `b`; or NaN.
INLINE double compare(BigInt a, double b) {
  if (!is_finite(b)) return -b;
  BigInt below = abs(b) < 0x1p62 ? floor_int(b) : large_bigint(b);
  return a < below ? -1 : a > below ? 1 : floor(b) - b;
}

// The guess that a bigint fits in 64 bits. The three lowest values are those of a Maybe.
INLINE i64 fitting(bool overflows, i64 value, int line) {
  guess(!overflows, line);
  // This keeps the two tests apart, so that the first is a jump on the processor's flag.
  asm volatile("");
  guess(value > -0x7ffffffffffffffe, line);
  return value;
}
INLINE i64 add64(i64 a, i64 b, HERE) {
  bool overflows = __builtin_add_overflow(a, b, &a);
  return fitting(overflows, a, line);
}
INLINE i64 sub64(i64 a, i64 b, HERE) {
  bool overflows = __builtin_sub_overflow(a, b, &a);
  return fitting(overflows, a, line);
}
INLINE i64 mul64(i64 a, i64 b, HERE) {
  bool overflows = __builtin_mul_overflow(a, b, &a);
  return fitting(overflows, a, line);
}
template <class T> INLINE i64 fit64(T value, HERE) {
  if constexpr (std::is_class_v<T>) return fitting(!value.fits_i64(), value.words[0], line);
  else return fitting(i128(value) != i64(value), value, line);
}
