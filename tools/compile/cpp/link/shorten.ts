/** Compresses the linked runtime, as contestants do a template: short names, and macros for the commonest words. */
import type { Token } from "./text.ts";

const KEYWORDS = `alignas alignof asm auto bool break case catch char char16_t class const constexpr continue decltype
  default do double else enum explicit extern false float for if int long namespace new noreturn nullptr operator or
  return short signed sizeof static struct switch template this throw true try typename unsigned using void volatile while`;

/** What the runtime takes from the compiler, the C library and its own macros. The rest have {@linkcode SYSTEM_PREFIX}. */
const SYSTEM_NAMES =
  `COLD EAGAIN EINTR FILE HERE INLINE NOINLINE POLLIN POLLOUT RARELY ConvertThreadToFiber CreateFiberEx
  DeleteFiber SwitchToFiber aligned atof atoi calloc clock_gettime clockid_t dup dup2 environ errno fflush fileno fixed fopen
  fprintf fputs free getcontext getenv getpid js line lseek madvise makecontext may_alias memchr memcmp memcpy memmove memset
  mmap munmap nanosleep no_unique_address poll pollfd ptr read realloc scientific setcontext signal size_t snprintf std
  stderr strchr strcspn strlen strncmp strspn strtod swapcontext time_t timespec ucontext_t vector_size write`;
const SYSTEM_PREFIX = /^(_|pthread_|tv_|uc_|ss_|MADV_|MAP_|SEEK_|SIG|CLOCK_)/;
const FIXED = new Set(`${KEYWORDS} ${SYSTEM_NAMES}`.split(/\s+/));

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function* shortNames(isTaken: (name: string) => boolean): Generator<string, never> {
  for (let i = 0;; i++) {
    const name = LETTERS[i % LETTERS.length] + (LETTERS[Math.floor(i / LETTERS.length) - 1] ?? "");
    if (!isTaken(name)) yield name;
  }
}

/** Makes one token of each `template <class`. */
function joinTemplates(tokens: Token[]): Token[] {
  const opens = (i: number): boolean => tokens[i]?.text === "template" && tokens[i + 2].text === "class";
  return tokens.map((token, i) => opens(i) ? { ...token, text: "template<class" } : token)
    .filter((_, i) => !opens(i - 1) && !opens(i - 2));
}

/**
 * The same code in fewer bytes. `kept` has the names that other code uses: `name()` keeps only the function, and frees
 * the variables of that name.
 */
export function shorten(code: Token[], kept: Set<string>): Token[] {
  const tokens = joinTemplates(code);
  const lambdas = new Set(tokens.filter((_, i) => tokens[i - 1]?.text === "auto").map(({ text }) => text));
  const isKept = ({ text }: Token, i: number): boolean => {
    const next = tokens[i + 1];
    const isCall = next?.text === "(" || (next?.text === "<" && !next.before) || lambdas.has(text);
    const isSystem = FIXED.has(text) || SYSTEM_PREFIX.test(text) || tokens[i - 2]?.text === "std";
    return isSystem || text === "template<class" || kept.has(text) || (isCall && kept.has(`${text}()`));
  };
  // A name that must stay can still be written as a macro, whose key has a `#` in front.
  const keys = tokens.map((token, i) =>
    token.kind === "name" || token.kind === "declared" ? (isKept(token, i) ? "#" : "") + token.text : ""
  );
  const uses = Map.groupBy(keys.filter(Boolean), (key) => key);
  const names = shortNames((name) => FIXED.has(name) || kept.has(name) || uses.has(`#${name}`));
  const renamed = new Map<string, string>();
  const [defines, undefines]: string[][] = [[], []];
  for (const [key, { length }] of [...uses].sort(([, a], [, b]) => b.length - a.length)) {
    const isMacro = key[0] === "#";
    if (isMacro && (length - 1) * (key.length - 2) < 50) continue;
    const name = names.next().value;
    renamed.set(key, name);
    if (!isMacro) continue;
    defines.push(`#define ${name} ${key.slice(1)}`);
    undefines.push(`#undef ${name}`);
  }
  const directive = (text: string): Token => ({ kind: "directive", text, before: "" });
  return [
    ...defines.map(directive),
    ...tokens.map((token, i) => renamed.has(keys[i]) ? { ...token, text: renamed.get(keys[i])! } : token),
    ...undefines.map(directive),
  ];
}
