// Arithmetic on doubles, and on the integers that stand for them.

constexpr double Infinity = __builtin_inf();
constexpr double NaN = __builtin_nan("");
// Up to here, a double holds every integer.
constexpr i64 EXACT = 1LL << 53;
template <class N> constexpr bool is_double = std::is_same_v<N, double>;

template <class N> INLINE N abs(N value) {
  if constexpr (is_double<N>) return __builtin_fabs(value);
  else return value < 0 ? -value : value;
}
INLINE bool is_finite(double value) { return abs(value) < Infinity; }
INLINE bool is_exact(i64 value) { return u64(value) + EXACT <= 2 * EXACT; }

INLINE double trunc(double value) {
  return RARELY(!(abs(value) < EXACT)) ? value : __builtin_copysign(i64(value), value);
}
INLINE double floor(double value) {
  double near = trunc(value);
  return near - (near > value);
}
INLINE double ceil(double value) { return -floor(-value); }
INLINE double round(double value) {
  double below = floor(value);
  return __builtin_copysign(below + (value - below >= 0.5), value);
}
INLINE i64 floor_int(double value) { return i64(value) - (i64(value) > value); }
template <class N> INLINE bool is_integer(N value) {
  return !is_double<N> || (abs(value) < EXACT ? i64(value) == value : is_finite(value));
}
// A number as a count or a position.
template <class N> INLINE i64 integer(N value) {
  if constexpr (is_double<N>) return value == value ? i64(min(max(value, -0x1p53), 0x1p53)) : 0;
  else return value;
}
template <class N> INLINE int int32(N value) {
  if constexpr (is_double<N>) {
    if (RARELY(!(abs(value) < 0x1p63))) return is_finite(value) ? i64(__builtin_fmod(value, 0x1p32)) : 0;
  }
  return i64(value);
}

template <class T> INLINE auto or_zero(T value) {
  if constexpr (std::is_same_v<T, Nullish>) return 0;
  else return is_present(value) ? value_of(value) : 0;
}

// The guesses that a number is whole, and that it is small.
INLINE i64 whole(double value, HERE) {
  guess(abs(value) <= EXACT && i64(value) == value, line);
  return value;
}
INLINE i64 whole_floor(double value, HERE) {
  guess(abs(value) <= EXACT, line);
  return floor_int(value);
}
// The three lowest ints are those of a Maybe.
INLINE int narrow(i64 value, HERE) {
  guess(u64(value) + 0x7ffffffd <= 0xfffffffc, line);
  return value;
}
INLINE int narrow_mul(i64 a, i64 b, HERE) {
  guess(!__builtin_mul_overflow(a, b, &a), line);
  return narrow(a, line);
}
template <class N> INLINE N nonzero(N value, HERE) {
  guess(value != 0, line);
  return value;
}

// Past 2^53, integers round as doubles do.
INLINE i64 rounded(i64 value) {
  if (RARELY(!is_exact(value))) {
    // This keeps the branch, which is cheaper than always converting.
    asm volatile("");
    return double(value);
  }
  return value;
}
INLINE i64 large_integer(double value, int line) {
  guess(abs(value) < 0x1p62, line);
  return value;
}
INLINE i64 add(i64 a, i64 b, HERE) { return RARELY(!is_exact(a + b)) ? large_integer(a + b, line) : a + b; }
INLINE i64 mul(i64 a, i64 b, HERE) {
  i64 product;
  if (RARELY(__builtin_mul_overflow(a, b, &product) || !is_exact(product))) return large_integer(double(a) * b, line);
  return product;
}

// Whether both are unsigned 32-bit numbers, which many processors divide several times as fast.
INLINE bool divides_quickly(i64 a, i64 b) { return !__builtin_constant_p(b) && !RARELY(u64(a | b) >> 32); }
INLINE i64 rem(i64 a, i64 b) { return divides_quickly(a, b) ? unsigned(a) % unsigned(b) : a % b; }
INLINE i64 trunc_div(i64 a, i64 b) { return divides_quickly(a, b) ? unsigned(a) / unsigned(b) : a / b; }
INLINE i64 floor_div(i64 a, i64 b) {
  if (divides_quickly(a, b)) return unsigned(a) / unsigned(b);
  if (b > 0) return a >> 63 ^ u64(a >> 63 ^ a) / b;
  return a / b - (a > 0 && a % b);
}
INLINE i64 ceil_div(i64 a, i64 b) { return a > 0 && b > 0 ? trunc_div(a - 1, b) + 1 : -floor_div(-a, b); }
INLINE double mod(double a, double b) {
  bool is_quick = a > 0 && a < 0x1p63 && b >= 1 && b < 0x1p63 && i64(a) == a && i64(b) == b;
  return is_quick ? rem(a, b) : __builtin_fmod(a, b);
}
INLINE i64 mul_mod(i64 a, i64 b, i64 modulus, HERE) {
  if (RARELY(modulus <= 0)) throw_error(RANGE_ERROR, "mulMod needs a positive modulus", line);
  if (!RARELY(u64(a | b) >> 32)) return u64(a) * u64(b) % u64(modulus);
  i64 rest = i128(a) * b % modulus;
  return rest < 0 ? rest + modulus : rest;
}
// (a * b) | 0
INLINE int int_mul(i64 a, i64 b) {
  i64 product;
  return RARELY(__builtin_mul_overflow(a, b, &product) || !is_exact(product)) ? int32(double(a) * b) : int(product);
}
// (a / b) | 0
template <class A, class B> INLINE int int_div(A a, B b) {
  if constexpr (is_double<A> || is_double<B>) return int32(a / b);
  else return RARELY(!b) ? 0 : trunc_div(a, b);
}

// `min` and `max` give their first operand if either is NaN.
INLINE double least(double a, double b) { return RARELY(b != b) ? b : min(a, b); }
INLINE double greatest(double a, double b) { return RARELY(b != b) ? b : max(a, b); }
INLINE double pow(double base, double exponent) {
  return !is_finite(exponent) && abs(base) == 1 ? NaN : __builtin_pow(base, exponent);
}
// The library's is not exact on cubes.
double cbrt(double value) {
  double root = __builtin_cbrt(value), near = round(root);
  return near * near * near == value ? near : root;
}
INLINE double sqrt(double x) { return __builtin_sqrt(x); }
INLINE double exp(double x) { return __builtin_exp(x); }
INLINE double expm1(double x) { return __builtin_expm1(x); }
INLINE double log(double x) { return __builtin_log(x); }
INLINE double log1p(double x) { return __builtin_log1p(x); }
INLINE double log2(double x) { return __builtin_log2(x); }
INLINE double log10(double x) { return __builtin_log10(x); }
INLINE double sin(double x) { return __builtin_sin(x); }
INLINE double cos(double x) { return __builtin_cos(x); }
INLINE double tan(double x) { return __builtin_tan(x); }
INLINE double asin(double x) { return __builtin_asin(x); }
INLINE double acos(double x) { return __builtin_acos(x); }
INLINE double atan(double x) { return __builtin_atan(x); }
INLINE double sinh(double x) { return __builtin_sinh(x); }
INLINE double cosh(double x) { return __builtin_cosh(x); }
INLINE double tanh(double x) { return __builtin_tanh(x); }
INLINE double asinh(double x) { return __builtin_asinh(x); }
INLINE double acosh(double x) { return __builtin_acosh(x); }
INLINE double atanh(double x) { return __builtin_atanh(x); }
INLINE double atan2(double y, double x) { return __builtin_atan2(y, x); }
INLINE double fround(double x) { return float(x); }

INLINE int shl(int value, int by) { return unsigned(value) << (by & 31); }
INLINE int shr(int value, int by) { return value >> (by & 31); }
INLINE i64 ushr(int value, int by) { return unsigned(value) >> (by & 31); }
INLINE int imul(int a, int b) { return unsigned(a) * unsigned(b); }
INLINE int clz32(int bits) { return bits ? __builtin_clz(bits) : 32; }
INLINE int ctz32(int bits) { return bits ? __builtin_ctz(bits) : 32; }
// The built-in is a call, unless the flags allow the processor's own instruction.
INLINE int count_ones(unsigned bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}
INLINE int clamp_byte(double value) { return value > 0 ? __builtin_nearbyint(min(value, 255)) : 0; }

// Prints a warning, once for each line.
COLD void warn(double value, const char* message, int line) {
  static int lines[16], count;
  for (int known : lines) {
    if (known == line || count == 16) return;
  }
  print_place(lines[count++] = line);
  fprintf(stderr, "warning: %.17g %s, so the engines may differ\n", value, message);
}
template <class N> INLINE int checked_int(N value, HERE) {
  if (RARELY(int32(value) != value)) warn(value, "does not fit in an int", line);
  return int32(value);
}
template <class N> INLINE N checked_sum(N value, HERE) {
  if (!is_double<N> && RARELY(abs(value) > EXACT)) warn(value, "is a sum past 2^53", line);
  return value;
}
