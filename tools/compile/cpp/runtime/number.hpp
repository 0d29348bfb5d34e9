// Arithmetic. N is i64 while the numbers that are likely to be whole are so, and double after starting over.

constexpr double Infinity = __builtin_inf();
constexpr double NaN = __builtin_nan("");
constexpr i64 EXACT = 1LL << 53;
template <class N> constexpr bool is_whole = !std::is_same_v<N, double>;

template <class N> INLINE N whole(double value, HERE) {
  if (is_whole<N> && RARELY(!(std::fabs(value) <= EXACT && i64(value) == value))) start_over(line);
  return value;
}
// A sum, which past 2^53 must round as doubles do.
template <class N> INLINE N exact(N sum, HERE) {
  if constexpr (is_whole<N>) if (RARELY(u64(sum) + EXACT > 2 * EXACT)) start_over(line);
  return sum;
}
template <class N> INLINE N mul(N a, N b, HERE) {
  if constexpr (is_whole<N>) {
    i64 product;
    if (RARELY(__builtin_mul_overflow(a, b, &product) || u64(product) + EXACT > 2 * EXACT)) start_over(line);
    return product;
  } else return a * b;
}
template <class N> INLINE N square(N a, HERE) { return mul<N>(a, a, line); }
// Whether both are unsigned 32-bit numbers, which many processors divide several times as fast, and `b` is not 0.
INLINE bool divides_quickly(i64 a, i64 b) { return !__builtin_constant_p(b) && !RARELY(u64(a | b) >> 32 || !b); }
template <class N> INLINE N mod(N a, N b, HERE) {
  if constexpr (is_whole<N>) {
    if (divides_quickly(a, b)) return unsigned(a) % unsigned(b);
    if (RARELY(b == 0)) start_over(line);
    return a % b;
  } else {
    bool quick = a > 0 && a < 0x1p63 && b >= 1 && b < 0x1p63 && i64(a) == a && i64(b) == b;
    return quick ? mod<i64>(a, b) : std::fmod(a, b);
  }
}

template <class N> INLINE N trunc(double value, HERE) {
  if (RARELY(!(std::fabs(value) < EXACT))) return whole<N>(value, line);
  return is_whole<N> ? N(i64(value)) : N(std::copysign(i64(value), value));
}
template <class N> INLINE N floor(double value, HERE) {
  N near = trunc<N>(value, line);
  return near - (near > value);
}
template <class N> INLINE N ceil(double value, HERE) { return -floor<N>(-value, line); }
template <class N> INLINE N round(double value, HERE) {
  N below = floor<N>(value, line);
  return value - below >= 0.5 ? -(-below - 1) : below;
}
template <class N> INLINE N trunc_div(N a, N b, HERE) {
  if constexpr (is_whole<N>) {
    if (divides_quickly(a, b)) return unsigned(a) / unsigned(b);
    if (RARELY(b == 0)) start_over(line);
    return a / b;
  } else return trunc<N>(a / b);
}
template <class N> INLINE N floor_div(N a, N b, HERE) {
  if constexpr (is_whole<N>) {
    if (divides_quickly(a, b)) return unsigned(a) / unsigned(b);
    return b > 0 && a >= 0 ? N(u64(a) / u64(b)) : trunc_div(a, b, line) - (a % b && (a < 0) != (b < 0));
  }
  else return floor<N>(a / b);
}
template <class N> INLINE N ceil_div(N a, N b, HERE) { return -floor_div<N>(-a, b, line); }
// Math.floor(a / b) where b is known to be positive.
template <class T> INLINE T floor_div_positive(T a, T b) { return a < 0 ? ~(~a / b) : a / b; }

double pow(double base, double exponent) {
  return std::fabs(base) == 1 && !std::isfinite(exponent) ? NaN : std::pow(base, exponent);
}
// The library's is not exact on cubes.
double cbrt(double value) {
  double root = std::cbrt(value), near = std::round(root);
  return near * near * near == value ? near : root;
}
template <class N> N power(N base, N exponent, HERE) { return whole<N>(pow(base, exponent), line); }
template <class N> INLINE N abs(N value) {
  if constexpr (is_whole<N>) return value < 0 ? -value : value;
  else return std::fabs(value);
}
template <class N> INLINE N sign(N value) { return value > 0 ? 1 : value < 0 ? -1 : value; }
template <class N> INLINE N least(N a, N b) {
  if constexpr (is_whole<N>) return min(a, b);
  else return RARELY(!(a < b || a > b)) ? -(a == 0 ? -a - b : a == b ? -a : NaN) : min(a, b);
}
template <class N> INLINE N greatest(N a, N b) {
  if constexpr (is_whole<N>) return max(a, b);
  else return RARELY(!(a < b || a > b)) ? (a == 0 ? a + b : a == b ? a : NaN) : max(a, b);
}
template <class N, class... More> INLINE N least(N a, N b, N c, More... more) {
  return least<N>(least(a, b), c, more...);
}
template <class N, class... More> INLINE N greatest(N a, N b, N c, More... more) {
  return greatest<N>(greatest(a, b), c, more...);
}
template <class N, class Items> N least_of(Items items, HERE) {
  N best = items.length() ? N(items[Index(0, line)]) : whole<N>(Infinity, line);
  for (int i = 1; i < items.length(); i++) best = least<N>(best, items[Index(i, line)]);
  return best;
}
template <class N, class Items> N greatest_of(Items items, HERE) {
  N best = items.length() ? N(items[Index(0, line)]) : whole<N>(-Infinity, line);
  for (int i = 1; i < items.length(); i++) best = greatest<N>(best, items[Index(i, line)]);
  return best;
}
// Scaled, and summed with Kahan's correction, as in V8.
double hypot(std::initializer_list<double> sides) {
  double longest = 0, sum = 0, error = 0;
  for (double side : sides) if (std::isinf(side)) return Infinity;
  for (double side : sides) longest = greatest(longest, std::fabs(side));
  if (longest == 0) return 0;
  for (double side : sides) {
    double term = (side / longest) * (side / longest) - error, next = sum + term;
    error = (next - sum) - term, sum = next;
  }
  return std::sqrt(sum) * longest;
}
template <class N> INLINE bool is_integer(N value) {
  return is_whole<N> || (std::isfinite(value) && std::trunc(value) == value);
}
template <class N> INLINE bool is_safe_integer(N value) { return is_integer(value) && abs(value) < EXACT; }
// A number as a count or a position.
template <class N> INLINE i64 integer(N value) {
  if constexpr (is_whole<N>) return value;
  else return value == value ? i64(min(max(value, -0x1p53), 0x1p53)) : 0;
}

template <class N> INLINE int int32(N value) {
  if constexpr (is_whole<N>) return int(value);
  else if (RARELY(!(std::fabs(value) < 0x1p63))) return std::isfinite(value) ? i64(std::fmod(value, 0x1p32)) : 0;
  else return i64(value);
}
// The subject of a `switch` whose cases are ints. Any other number becomes one that matches no case.
template <class N> INLINE i64 case_number(N value) { return int32(value) == value ? int32(value) : EXACT; }
// (a * b) | 0
INLINE int int_mul(i64 a, i64 b) {
  i64 product;
  return RARELY(__builtin_mul_overflow(a, b, &product) || u64(product) + EXACT > 2 * EXACT) ?
    int32(double(a) * b) : int(product);
}
// (a / b) | 0
template <class N> INLINE int int_div(N a, N b) {
  if constexpr (is_whole<N>) {
    if (sizeof(N) > 4 && divides_quickly(a, b)) return unsigned(a) / unsigned(b);
    return RARELY(b == 0 || b == -1) ? int(i64(a) * b) : int(a / b);
  } else return int32(a / b);
}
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
INLINE int clamp_byte(double value) { return value > 0 ? std::nearbyint(min(value, 255.0)) : 0; }
INLINE i64 mul_mod(i64 a, i64 b, i64 modulus, HERE) {
  if (RARELY(modulus <= 0)) stop("mulMod needs a positive modulus", line);
  if (!RARELY(u64(a | b) >> 32)) return u64(a) * u64(b) % u64(modulus);
  i64 rest = i128(a) * b % modulus;
  return rest < 0 ? rest + modulus : rest;
}

template <class N> INLINE int checked_int(N value, HERE) {
  if (RARELY(int32(value) != value)) warn(value, "does not fit in an int", line);
  return int32(value);
}
template <class N> INLINE N checked_sum(N value, HERE) {
  if (is_whole<N> && RARELY(abs(value) > EXACT)) warn(value, "is a sum past 2^53", line);
  return value;
}
