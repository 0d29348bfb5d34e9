/** Gives the linked runtime short names. */
import { freeShortName, type Token } from "./text.ts";

const KEYWORDS = `
  alignas alignof asm auto bool break case catch char char16_t char32_t class const constexpr continue decltype default
  do double else enum explicit extern false float for if int long namespace new noreturn nullptr operator or return short
  signed sizeof static struct switch template this throw true try typename unsigned using void volatile while`;

/**
 * The names that the runtime takes from the system and its own macros, but for those with a known prefix.
 */
const SYSTEM_NAMES = `
  COLD EAGAIN EINTR FILE HERE INLINE NOINLINE POLLIN POLLOUT RARELY ConvertThreadToFiber CreateFiberEx DeleteFiber
  SwitchToFiber aligned atof atoi calloc clock_gettime clockid_t dup dup2 environ errno fflush fileno fixed fopen
  fprintf fputs free getcontext getenv getpid js line lseek madvise makecontext mallopt may_alias memchr memcmp memcpy memmove
  memset mmap munmap nanosleep no_unique_address poll pollfd ptr read realloc sbrk scientific setcontext signal size_t
  snprintf std stderr strchr strcspn strlen strncmp strspn strtod swapcontext time_t timespec ucontext_t vector_size
  write`;
const SYSTEM_PREFIX = /^(_|pthread_|tv_|uc_|ss_|M_|MADV_|MAP_|SEEK_|SIG|CLOCK_)/;
const FIXED = new Set(`${KEYWORDS} ${SYSTEM_NAMES} A B N T tm j0 j1 jn y0 y1 yn`.split(/\s+/));

/** A declaration, or the head or the end of a struct. */
export interface Section {
  tokens: Token[];
  /** A function's own variables may have names that other functions use too. */
  isFunction: boolean;
  /** The head of the struct around it. */
  outer?: Section;
}

/** A token, with a key if it can be renamed. */
interface Word extends Token {
  key?: string;
}

function wordsOf({ tokens }: Section, kept: Set<string>): Word[] {
  const lambdas = new Set(tokens.filter((_, i) => tokens[i - 1]?.text === "auto").map(({ text }) => text));
  return tokens.map(({ kind, text, before }, i) => {
    const next = tokens[i + 1];
    const isCall = next?.text === "(" || (next?.text === "<" && !next.before) || lambdas.has(text) ||
      tokens[i - 1]?.text === "::";
    const isSystem = FIXED.has(text) || SYSTEM_PREFIX.test(text) || tokens[i - 2]?.text === "std";
    const stays = isSystem || kept.has(text) || (isCall && kept.has(`${text}()`));
    return { kind, text, before, key: (kind === "name" || kind === "declared") && !stays ? text : undefined };
  });
}

/** The keys of some words, from the commonest on, and how often each comes. */
function countKeys(words: Word[]): [key: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { key } of words) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

/**
 * The same code in fewer bytes. `kept` has the names that other code uses: `name()` keeps only the function, and frees
 * the variables of that name. No declaration is given one of the names in `avoided`.
 */
export function shorten(sections: Section[], kept: Set<string>, avoided: Set<string>): Token[] {
  const words = new Map(sections.map((section) => [section, wordsOf(section, kept)]));
  const shared = new Set<string | undefined>();
  for (const [{ isFunction }, all] of words) {
    for (const { key, kind } of all) if (!isFunction || kind === "declared") shared.add(key);
  }
  const names = new Map<string | undefined, string>();
  const isReserved = (name: string): boolean => FIXED.has(name) || kept.has(name);
  let last = -1;
  for (const [key] of countKeys([...words.values()].flat()).filter(([key]) => shared.has(key))) {
    let name;
    [name, last] = freeShortName(last + 1, (name) => isReserved(name) || avoided.has(name));
    names.set(key, name);
  }

  for (const [section, own] of words) {
    const taken = new Set<string | undefined>();
    for (let around: Section | undefined = section; around; around = around.outer) {
      for (const { key } of words.get(around)!) taken.add(names.get(key));
    }
    const locals = new Map<string | undefined, string>();
    last = -1;
    for (const [key] of countKeys(own).filter(([key]) => !names.has(key))) {
      let name;
      [name, last] = freeShortName(last + 1, (name) => isReserved(name) || taken.has(name));
      locals.set(key, name);
    }
    for (const word of own) {
      const name = names.get(word.key) ?? locals.get(word.key);
      if (name) [word.kind, word.text] = ["name", name];
    }
  }
  return [...words.values()].flat();
}
