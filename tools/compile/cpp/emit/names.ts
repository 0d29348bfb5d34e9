/** C++ names for JavaScript's. */
import { RUNTIME_TYPES } from "../link/runtime.ts";

const RESERVED = new Set(
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl
  concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default
  delete do double dynamic_cast else enum explicit export extern false float for friend goto if import inline int
  long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
  reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this
  thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
  while xor xor_eq js std line frame scope`.split(/\s+/),
);

/** Patterns for the names that the system's headers, or the runtime, may define as macros. */
const MACROS = String.raw`
  (MAP|MADV|POSIX_MADV|PROT|MS|MCL|MFD|MLOCK|MREMAP|PKEY)_\w+ pthread_sigmask
  E[A-Z0-9]{2,}
  (SIG|POLL|CLOCK|SEEK|WIN|HUGE|RAND|CLD|ILL|FPE|SEGV|BUS|TRAP|REG|ADJ|STA|MOD|FP|SI|SA|SS|SV|FD|MATH|STD[A-Z]+)_?[A-Z0-9_]*_?[A-Z0-9]
  [MLPF]_\w+ [RWX]_OK \w+_(MAX|MIN|WIDTH|ENDIAN) W[A-Z]{5,} S?NAN[FL]?\d*X? EXIT_\w+ TEMP_\w+ NULL INFINITY BUFSIZ
  MAXFLOAT BYTE_ORDER NSIG NGREG (DUMMY|MINGW_|WAIT_|WIDL_|USE__|TMP_|OLD_P_|FTRUNCATE_)\w+ CHAR_BIT CLK_TCK HUGE
  NOMINMAX STRUNCATE SYS_OPEN UNALIGNED WEOF (finite|isnan)f (get|put)wc(har)? matherr onexit_t w?p(open|close)
  strn?casecmp sys_\w+ timer(clear|cmp|isset) wcswcs NFDBITS MINSIGSTKSZ TIMER?_\w+ RENAME_\w+ CLOSE_\w+ DOMAIN SING
  OVERFLOW UNDERFLOW [TP]LOSS INLINE NOINLINE COLD RARELY HERE [bl]e\d\dtoh hto[bl]e\d\d sigmask errno stdin stdout
  stderr linux unix environ alloca offsetof issubnormal strn?dupa math_errhandling s[ai]_\w+ sigev_\w+`;
const MACRO = new RegExp(`^(${MACROS.trim().replace(/\s+/g, "|")})$`);

/** `name` as a C++ identifier. */
export function identifier(name: string): string {
  const plain = name.replace(/#\d+$|[$#@\ufdd0\ufdd1]/g, "").replace(
    /\W/gu,
    (letter) => `_${letter.codePointAt(0)!.toString(16)}`,
  )
    .replace(/__+/g, "_").replace(/^_(?=[A-Z])/, "");
  const isTaken = RESERVED.has(plain) || RUNTIME_TYPES.includes(plain) || !plain;
  return /^\d/.test(plain) ? `n${plain}` : isTaken ? `${plain || "unnamed"}_` : plain;
}

/** Whether a name must be undefined as a macro before the program uses it. */
export function mayBeMacro(name: string): boolean {
  return MACRO.test(name);
}

/** The first of `name`, `name_2`, `name_3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  const wish = identifier(name);
  let result = wish;
  for (let count = 2; isTaken(result); count++) result = `${wish.replace(/_$/, "")}_${count}`;
  return result;
}
