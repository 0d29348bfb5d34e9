// Multiplication of natural numbers, which are kept as 64-bit limbs with the lowest first.

// A number-theoretic transform modulo 29 * 2^57 + 1, in Montgomery's form. Its numbers are kept below four times that.
struct Transform {
  static constexpr u64 PRIME = (29ULL << 57) + 1;
  // In the order of their exponents' reversed bits.
  u64* roots;
  // a * b / 2^64, below twice the prime.
  static INLINE u64 times(u64 a, u64 b) {
    u128 product = u128(a) * b;
    return u64(product >> 64) + PRIME - u64(u128(u64(product) * (2 - PRIME)) * PRIME >> 64);
  }
  static INLINE u64 below(u64 limit, u64 value) { return min(value, value - limit); }
  static u64 power(u64 base, u64 exponent) {
    u64 result = -PRIME % PRIME;
    for (base = (u128(base) << 64) % PRIME; exponent; exponent /= 2) {
      if (exponent & 1) result = times(result, base);
      base = times(base, base);
    }
    return below(PRIME, result);
  }
  // Replaces `a` by its cyclic convolution with `b`, times `size` and with the indices negated.
  void convolve(u64* a, u64* b, i64 size, i64 block) {
    i64 half = size / 2;
    u64 root = roots[block];
    for (u64* part = a;; part = b) {
      for (u64* at = part; at < part + half; at++) {
        u64 x = below(2 * PRIME, *at), y = times(at[half], root);
        *at = x + y;
        at[half] = x + 2 * PRIME - y;
      }
      if (part == b) break;
    }
    for (int i = 0; i < 2; i++) {
      if (half > 1) convolve(a + i * half, b + i * half, half, 2 * block + i);
      else a[i] = times(below(2 * PRIME, a[i]), below(2 * PRIME, b[i]));
    }
    for (u64* at = a; at < a + half; at++) {
      u64 x = *at, y = at[half];
      *at = below(2 * PRIME, x + y);
      at[half] = times(x + 2 * PRIME - y, root);
    }
  }
  // The limbs are cut into digits that are short enough for no sum of products to reach the prime.
  void multiply(u64* product, const u64* a, i64 n, const u64* b, i64 m) {
    int bits = 26;
    while ((64 * m / bits + 1) >> (61 - 2 * bits)) bits--;
    i64 size = 2LL << (63 - __builtin_clzll(64 * (n + m) / bits + 1));
    u64 *x = (u64*)system_allocate(20 * size), *y = a == b ? x : x + size;
    roots = x + 2 * size;
    *roots = power(1, 0);
    for (i64 count = 1; count < size / 2; count *= 2) {
      u64 root = power(3, PRIME / 4 / count);
      for (i64 i = 0; i < count; i++) roots[count + i] = below(PRIME, times(roots[i], root));
    }
    auto cut = [&](u64* digits, const u64* limbs, i64 count) {
      for (i64 bit = 0; bit < 64 * count; bit += bits) {
        u128 two = u128(bit / 64 + 1 < count ? limbs[bit / 64 + 1] : 0) << 64 | limbs[bit / 64];
        *digits++ = u64(two >> (bit & 63)) & ((1 << bits) - 1);
      }
    };
    cut(x, a, n);
    cut(y, b, m);
    convolve(x, y, size, 0);
    u64 scale = power(power(size, PRIME - 2), 1);
    u128 carry = 0;
    for (i64 limb = 0, i = 0, at = 0; limb < n + m; limb++) {
      for (; at < 64 && i < size; at += bits) carry += u128(below(PRIME, times(x[-i++ & (size - 1)], scale))) << at;
      product[limb] = carry;
      carry >>= 64;
      at -= 64;
    }
    free(x);
  }
};

// Adds `a * factor` to `sum`, and returns the carry.
INLINE u64 add_product(u64* sum, const u64* a, i64 size, u64 factor) {
  u64 carry = 0;
  for (i64 i = 0; i < size; i++) {
    u128 product = u128(a[i]) * factor;
    u64 low = product, high = product >> 64;
    high += __builtin_add_overflow(low, sum[i], &low);
    high += __builtin_add_overflow(low, carry, &low);
    sum[i] = low;
    carry = high;
  }
  return carry;
}

// From this many limbs on, the transform is quicker than long multiplication.
constexpr int MANY_LIMBS = 320;

// `product` starts as n + m zeros.
void multiply_limbs(u64* product, const u64* a, i64 n, const u64* b, i64 m) {
  if (n < m) return multiply_limbs(product, b, m, a, n);
  if (m >= MANY_LIMBS) return Transform().multiply(product, a, n, b, m);
  for (i64 i = 0; i < m; i++) product[n + i] = add_product(product + i, a, n, b[i]);
}
