// ---- The program is compiled twice: for processors with AVX2 and BMI2, and with less effort for all others.
// Attributes do this and not pragmas, because g++ 14 drops the rest of a macro after a pragma that sets the target.

#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__AVX2__)
// Only a position-independent executable leaves the low addresses free. Not adding `base` saves about a tenth.
#ifdef __PIE__
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
namespace modern { ACCESSORS(uintptr_t(0)) }
#define MODERN_MEMORY (base == 0)
#else
#define MODERN_MEMORY true
#endif
#define DEFINE(inlining, ...) \
  namespace modern { __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt"))) inlining __VA_ARGS__ } \
  namespace plain { __attribute__((optimize("O1,no-fast-math,fp-contract=off"))) static __VA_ARGS__ }
#define TABLE(...) \
  namespace modern { static void* const table[] = {__VA_ARGS__}; } \
  namespace plain { static void* const table[] = {__VA_ARGS__}; }
#define CALL(name) \
  (MODERN_MEMORY && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? modern::name() : plain::name())
#else
#define DEFINE(inlining, ...) inlining __VA_ARGS__
#define TABLE(...) static void* const table[] = {__VA_ARGS__};
#define CALL(name) name()
#endif
#define FUNCTION(...) DEFINE(static inline, __VA_ARGS__)
#define APART(...) DEFINE(static __attribute__((noinline)), __VA_ARGS__)
#define SMALL(...) DEFINE(INLINE, __VA_ARGS__)
