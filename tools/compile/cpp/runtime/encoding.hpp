// UTF-8.

// Each run of bytes that is not a character becomes U+FFFD.
String decode_bytes(const void* start, size_t size) {
  String text = String::blank(size);
  auto* to = (char16_t*)text.start;
  for (auto *at = (const unsigned char*)start, *end = at + size; at < end;) {
    int code = *at++;
    if (RARELY(code > 127)) {
      int more = code < 0xc2 || code > 0xf4 ? -1 : 1 + (code >= 0xe0) + (code >= 0xf0);
      int low = code == 0xe0 ? 0xa0 : code == 0xf0 ? 0x90 : 0x80;
      int high = code == 0xed ? 0x9f : code == 0xf4 ? 0x8f : 0xbf;
      code &= 63 >> (more & 3);
      for (; more > 0 && at < end && *at >= low && *at <= high; more--) {
        code = code << 6 | (*at++ & 63);
        low = 0x80;
        high = 0xbf;
      }
      if (more) code = 0xfffd;
      if (code > 0xffff) {
        *to++ = 0xd7c0 + (code >> 10);
        code = 0xdc00 + (code & 1023);
      }
    }
    *to++ = code;
  }
  return text.part(0, to - text.start);
}
String from_c_string(const char* bytes) { return decode_bytes(bytes, bytes ? strlen(bytes) : 0); }
String decode(Uint8Array bytes) { return decode_bytes(bytes.start, bytes.size); }

// Writes at most three bytes for each unit, and returns the end.
INLINE char* encode_to(char* to, String text) {
  text = text.flat();
  for (int i = 0; i < text.size; i++) {
    int code = text.start[i];
    if (RARELY(code > 127)) {
      code = text.point_at(i);
      i += code > 0xffff;
      if (code >> 11 == 0x1b) code = 0xfffd;
      int more = 1 + (code >= 0x800) + (code >= 0x10000);
      *to++ = 0xff80 >> more | code >> 6 * more;
      while (more--) *to++ = 0x80 | (code >> 6 * more & 63);
    } else {
      *to++ = code;
    }
  }
  return to;
}
char* c_string(String text) {
  char* bytes = (char*)allocate(3LL * text.size + 1, NO_POINTERS, true);
  *encode_to(bytes, text) = 0;
  return bytes;
}
Uint8Array encode(String text) {
  char* bytes = (char*)allocate(3LL * text.size, NO_POINTERS, true);
  Uint8Array result = Uint8Array::blank(encode_to(bytes, text) - bytes);
  memcpy(result.start, bytes, result.size);
  return result;
}
