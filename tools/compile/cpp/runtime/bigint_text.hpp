// Bigints as text. A long one is halved again and again, by powers of the radix that are each the square of the last.

struct Numeral {
  int radix;
  // `powers[i]` has `width << i` zeros. The first is the largest that fits in an i64.
  int width = 0;
  BigInt powers[32], inverses[32];
  Numeral(int radix) : radix(radix) {
    u64 chunk = 1;
    for (; u128(chunk) * radix >> 63 == 0; width++) chunk *= radix;
    *powers = chunk;
  }
  // The highest level whose power has fewer zeros than `size`.
  int level_for(i64 size) {
    int level = 0;
    for (; i64(width) << (level + 1) < size; level++) {
      if (powers[level + 1] == 0) powers[level + 1] = powers[level] * powers[level];
    }
    return level;
  }
  // Writes exactly `size` digits.
  void write(char16_t* to, i64 size, BigInt value) {
    if (!(radix & (radix - 1))) {
      for (i64 bit = 0; size--; bit += __builtin_ctz(radix)) {
        to[size] = digit_for((u128(value.limb(bit / 64 + 1)) << 64 | value.limb(bit / 64)) >> (bit & 63) & (radix - 1));
      }
    } else if (size <= width) {
      for (u64 rest = u64(value), next; size--; rest = next) {
        next = radix == 10 ? rest / 10 : rest / radix;
        to[size] = digit_for(rest - next * radix);
      }
    } else {
      int level = level_for(size);
      i64 low = i64(width) << level;
      write(to, size - low, divide_magnitudes(value, powers[level], inverses[level]));
      write(to + size - low, low, value);
    }
  }
  BigInt read(const char16_t* digits, i64 size) {
    if (size <= width) {
      i64 value = 0;
      while (size--) value = value * radix + digit_of(*digits++);
      return value;
    }
    int level = level_for(size);
    i64 low = i64(width) << level;
    return read(digits, size - low) * powers[level] + read(digits + size - low, low);
  }
};

String bigint_in_radix(BigInt value, i64 radix) {
  BigInt size = magnitude(value);
  String result = String::blank(i64(64 * size.limb_count() / __builtin_log2(radix)) + 3);
  auto* digits = (char16_t*)result.start;
  Numeral(radix).write(digits + 1, result.size - 1, size);
  int at = 1;
  while (at + 1 < result.size && digits[at] == '0') at++;
  if (value.is_negative()) digits[--at] = '-';
  return result.part(at, result.size);
}
String text(BigInt value) { return value.is_small() ? text(value.small()) : bigint_in_radix(value, 10); }

NOINLINE BigInt read_bigint(String whole, int line) {
  String text = whole.trim();
  int radix = prefix_radix(text), at = radix ? 2 : text.size > 1 && (*text.start == '-' || *text.start == '+');
  if (!radix) radix = 10;
  for (int i = at; i < text.size; i++) {
    if (digit_of(text.start[i]) < radix) continue;
    char message[1100];
    snprintf(message, 1100, "Cannot convert %.1000s%s to a BigInt", c_string(whole), whole.size > 1000 ? "…" : "");
    throw_error(SYNTAX_ERROR, message, line);
  }
  return negated_if(at && *text.start == '-', Numeral(radix).read(text.start + at, text.size - at));
}
INLINE BigInt parse_bigint(String text, HERE) {
  i64 value;
  return read_short(text, value) ? value : read_bigint(text, line);
}
