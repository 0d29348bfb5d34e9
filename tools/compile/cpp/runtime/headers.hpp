#if __cplusplus < 201703 || !__SIZEOF_INT128__ || (__GNUC__ < 9 && !__clang__)
#error "This needs 64-bit C++17, from GCC 9 on. On Codeforces choose GNU G++20 or G++23 (64 bit)."
#include <stop here>
#endif

// Floating point must round as JavaScript does, whatever flags the judge passes.
#ifdef __clang__
#pragma clang fp contract(off)
#else
#pragma GCC optimize("no-fast-math,fp-contract=off")
// As at -O3, short loops are unrolled and long ones vectorised.
#pragma GCC optimize("peel-loops,tree-vectorize,vect-cost-model=dynamic")
#endif

#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <unistd.h>
#ifdef _WIN32
extern "C" void *ConvertThreadToFiber(void*), *CreateFiberEx(size_t, size_t, long, void (*)(void*), void*),
  SwitchToFiber(void*), DeleteFiber(void*);
#else
#include <cerrno>
#include <poll.h>
#include <sys/mman.h>
#ifdef __APPLE__
#include <crt_externs.h>
#include <pthread.h>
#else
#include <malloc.h>
#include <ucontext.h>
#endif
#endif

#ifdef __OPTIMIZE__
#define INLINE inline __attribute__((always_inline))
#else
#define INLINE inline
#endif
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define RARELY(x) __builtin_expect(!!(x), 0)
#define HERE int line = __builtin_LINE()
