// ---- WebAssembly's arithmetic, under the names that wasm2c uses.

template <class T> INLINE T divisor(T value) { if (!value) die("integer division by zero"); return value; }
template <class T, class U> INLINE T DIV_U(T a, U b) { return a / divisor(b); }
template <class T, class U> INLINE T REM_U(T a, U b) { return a % divisor(b); }
#define INTEGER(bits, ll) \
  INLINE u##bits I##bits##_DIV_S(s##bits a, s##bits b) { \
    return b > 0 ? a / b : divisor(b) == -1 ? -u##bits(a) : a / b; \
  } \
  INLINE u##bits I##bits##_REM_S(s##bits a, s##bits b) { return b > 0 ? a % b : divisor(b) == -1 ? 0 : a % b; } \
  INLINE u##bits I##bits##_CLZ(u##bits a) { return a ? __builtin_clz##ll(a) : bits; } \
  INLINE u##bits I##bits##_CTZ(u##bits a) { return a ? __builtin_ctz##ll(a) : bits; } \
  INLINE u##bits I##bits##_POPCNT(u##bits a) { return __builtin_popcount##ll(a); } \
  INLINE u##bits I##bits##_ROTL(u##bits a, u32 by) { return a << (by & (bits - 1)) | a >> (-by & (bits - 1)); } \
  INLINE u##bits I##bits##_ROTR(u##bits a, u32 by) { return I##bits##_ROTL(a, -by); }
INTEGER(32, ) INTEGER(64, ll)

// Like JavaScript's `| 0`, this keeps the low bits of a number that does not fit.
INLINE u32 to_int(f64 a) { return s64(a); }
INLINE u32 I32_TRUNC_SAT_U_F64(f64 a) { return !(a > 0) ? 0 : a < 0x1p32 ? u32(a) : ~0u; }
INLINE u64 I64_TRUNC_SAT_S_F64(f64 a) { return a < -0x1p63 ? INT64_MIN : a < 0x1p63 ? s64(a) : a > 0 ? INT64_MAX : 0; }
INLINE u64 I64_TRUNC_SAT_U_F64(f64 a) { return !(a > 0) ? 0 : a < 0x1p64 ? u64(a) : ~0ull; }
#define I32_TRUNC_SAT_U_F32 I32_TRUNC_SAT_U_F64
#define I64_TRUNC_SAT_S_F32 I64_TRUNC_SAT_S_F64
#define I64_TRUNC_SAT_U_F32 I64_TRUNC_SAT_U_F64

#define BITS(name, From, To) INLINE To name(From a) { To b; memcpy(&b, &a, sizeof b); return b; }
BITS(f32_reinterpret_i32, u32, f32) BITS(i32_reinterpret_f32, f32, u32)
BITS(f64_reinterpret_i64, u64, f64) BITS(i64_reinterpret_f64, f64, u64)
#undef INFINITY
#define INFINITY __builtin_inf()
#define copysign __builtin_copysign
#define copysignf __builtin_copysignf
#define UNARY(name) \
  INLINE f64 wasm_##name(f64 a) { return __builtin_##name(a); } \
  INLINE f32 wasm_##name##f(f32 a) { return __builtin_##name##f(a); }
UNARY(ceil) UNARY(floor) UNARY(trunc) UNARY(nearbyint) UNARY(fabs) UNARY(sqrt)
template <class T, class U> INLINE auto FMIN(T a, U b) {
  return a < b ? a : b < a ? b : a != b ? a + b : __builtin_signbit(a) ? a : b;
}
template <class T, class U> INLINE auto FMAX(T a, U b) {
  return a > b ? a : b > a ? b : a != b ? a + b : __builtin_signbit(a) ? b : a;
}
