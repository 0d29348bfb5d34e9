// Floating point must round as JavaScript does, whatever flags the judge passes.
#ifdef __clang__
#pragma clang fp contract(off)
#else
#pragma GCC optimize("O3,no-fast-math,fp-contract=off")
#endif

// Only headers of C: <chrono> and <cmath> would take seconds of the time allowed for compiling.
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifndef _WIN32
#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#endif

typedef uint8_t u8; typedef uint16_t u16; typedef uint32_t u32; typedef uint64_t u64; typedef float f32;
typedef int8_t s8; typedef int16_t s16; typedef int32_t s32; typedef int64_t s64; typedef double f64;
#define INLINE static inline __attribute__((always_inline))

[[noreturn]] __attribute__((cold, noinline)) static void die(const char* message) {
  fprintf(stderr, "%s\n", message);
  _Exit(1);
}
#define UNREACHABLE die("out of memory")
