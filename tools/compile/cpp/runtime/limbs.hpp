// Multiplication of natural numbers, which are kept as 64-bit limbs with the lowest first.

// The real and the imaginary part.
using Complex __attribute__((vector_size(16))) = double;
INLINE Complex times(Complex a, Complex b) { return a * b[0] + Complex{a[1], a[0]} * Complex{-b[1], b[1]}; }

// A fast Fourier transform splits a polynomial modulo x^2n - r^2 into two, modulo x^n - r and x^n + r. Block 1 is
// modulo x^n - i, block k splits into 2k and 2k + 1, and its r is `roots.items[k]`.
List<Complex> roots;

// Splits, or joins again, each block of `2 * half` numbers.
template <bool JOINS> void butterflies(Complex* at, i64 size, i64 half, i64 block) {
  for (Complex* end = at + size; at < end; at += half) {
    Complex root = roots.items[block++] * Complex{1, JOINS ? -1 : 1};
    for (Complex* middle = at + half; at < middle; at++) {
      Complex x = *at, y = JOINS ? at[half] : times(at[half], root);
      *at = x + y;
      at[half] = JOINS ? times(x - y, root) : x - y;
    }
  }
}

// Multiplies the polynomial `a` by `b`, and by `size`. It recurses until a block fits in the cache.
void convolve(Complex* a, Complex* b, i64 size, i64 block) {
  i64 least = size > 512 ? size / 2 : 1;
  for (i64 half = size / 2; half >= least; half /= 2) {
    butterflies<false>(a, size, half, block * (size / 2 / half));
    if (a != b) butterflies<false>(b, size, half, block * (size / 2 / half));
  }
  for (i64 i = 0; i < size; i += least) {
    if (least > 1) convolve(a + i, b + i, least, 2 * block + !!i);
    else a[i] = times(a[i], b[i]);
  }
  for (i64 half = least; half < size; half *= 2) butterflies<true>(a, size, half, block * (size / 2 / half));
}

// The digits are signed, and so short that a sum of products stays below 2^46, where rounding errors are far below 1/2.
// The upper half of them are the imaginary parts.
NOINLINE void multiply_by_transform(u64* product, const u64* a, i64 n, const u64* b, i64 m) {
  int bits = 20;
  while (64 * __builtin_sqrt(n * m) / bits > 1LL << (48 - 2 * bits)) bits--;
  i64 size = 1LL << (63 - __builtin_clzll(64 * (n + m) / bits + 4));
  while (i64(roots.size) < size) {
    double turn = 0.5;
    for (int bit = 63 - __builtin_clzll(roots.size | 1); bit--;) turn = turn / 2 + (roots.size >> bit & 1);
    roots.add(Complex{__builtin_cos(turn * 0x1.921fb54442d18p0), __builtin_sin(turn * 0x1.921fb54442d18p0)});
  }
  Complex *x = (Complex*)system_allocate(32 * size), *y = a == b ? x : x + size;
  auto cut = [&](Complex* digits, const u64* limbs, i64 count) {
    for (i64 i = 0, bit = 0, carry = 0; bit < 64 * count || carry; i++, bit += bits) {
      u64 low = bit / 64 < count ? limbs[bit / 64] : 0, high = bit / 64 + 1 < count ? limbs[bit / 64 + 1] : 0;
      i64 digit = carry + ((low >> (bit & 63) | high << 1 << (~bit & 63)) & ((1 << bits) - 1));
      carry = (digit + (1 << (bits - 1))) >> bits;
      digits[i & (size - 1)][i >= size] = digit - (carry << bits);
    }
  };
  cut(x, a, n);
  if (a != b) cut(y, b, m);
  convolve(x, y, size, 1);
  i128 sum = 0;
  double scale = 1.0 / size;
  for (i64 limb = 0, i = 0, at = 0; limb < n + m; limb++) {
    for (; at < 64; at += bits, i++) {
      // Adding 1.5 * 2^52 rounds to an integer.
      i64 digit = x[i & (size - 1)][i >= size] * scale + 0x1.8p52 - 0x1.8p52;
      sum += i128(digit) * (1ULL << at);
    }
    product[limb] = sum;
    sum >>= 64;
    at -= 64;
  }
  free(x);
}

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
constexpr int MANY_LIMBS = 128;

// `product` starts as n + m zeros.
void multiply_limbs(u64* product, const u64* a, i64 n, const u64* b, i64 m) {
  if (n < m) return multiply_limbs(product, b, m, a, n);
  if (m >= MANY_LIMBS) return multiply_by_transform(product, a, n, b, m);
  if (m < 3) {
    for (i64 i = 0; i < m; i++) product[n + i] = add_product(product + i, a, n, b[i]);
    return;
  }
  // Column by column, the sum stays in registers.
  u128 sum = 0;
  for (i64 column = 0; column < n + m; column++) {
    u64 carry = 0;
    for (i64 i = max(column - n + 1, 0), end = min(column + 1, m); i < end; i++) {
      u128 term = u128(a[column - i]) * b[i];
      sum += term;
      carry += sum < term;
    }
    product[column] = sum;
    sum = u128(carry) << 64 | sum >> 64;
  }
}
