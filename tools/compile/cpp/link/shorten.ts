/** Compresses the linked runtime, as contestants do a template: short names, and macros for the commonest words. */
import { type Token, tokenise } from "./text.ts";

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
const FIXED = new Set(`${KEYWORDS} ${SYSTEM_NAMES} A B N T`.split(/\s+/));

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The shortest name from the `from`-th on that is not taken, and its number. */
function freeName(from: number, isTaken: (name: string) => boolean): [name: string, number: number] {
  for (let i = from;; i++) {
    const name = LETTERS[i % LETTERS.length] + (LETTERS[Math.floor(i / LETTERS.length) - 1] ?? "");
    if (!isTaken(name)) return [name, i];
  }
}

/** Runs of tokens that are common enough for a macro, by their first. None may split the brackets of a macro's call. */
const PHRASES = Map.groupBy(
  [
    ...["template<class T>INLINE", "template<class T>", "template<class A,class B>INLINE", "template<class N>INLINE"],
    ...["template<class", "if constexpr", "const{return", "std::is_same_v", "[[noreturn]]COLD void", "INLINE void"],
    ...["INLINE bool", "std::conditional_t", "template<>constexpr u64"],
  ].map((text) => ({ text, words: tokenise(text).map(({ text }) => text) })),
  ({ words }) => words[0],
);

/** A declaration, or the head or the end of a struct. */
export interface Section {
  tokens: Token[];
  /** A function's own variables may have names that other functions use too. */
  isFunction: boolean;
  /** The head of the struct around it. */
  outer?: Section;
}

/** A token, with a key if it can be renamed. A name that must stay can still be a macro: its key starts with `#`. */
interface Word extends Token {
  key?: string;
}

function wordsOf({ tokens }: Section, kept: Set<string>): Word[] {
  const lambdas = new Set(tokens.filter((_, i) => tokens[i - 1]?.text === "auto").map(({ text }) => text));
  const words: Word[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const { kind, text, before } = tokens[i];
    const phrase = PHRASES.get(text)?.find(({ words }) => words.every((word, k) => tokens[i + k]?.text === word));
    if (phrase) {
      words.push({ kind, text: phrase.text, before, key: `#${phrase.text}` });
      i += phrase.words.length - 1;
    } else if (kind === "name" || kind === "declared") {
      const next = tokens[i + 1];
      const isCall = next?.text === "(" || (next?.text === "<" && !next.before) || lambdas.has(text);
      const isSystem = FIXED.has(text) || SYSTEM_PREFIX.test(text) || tokens[i - 2]?.text === "std";
      const stays = isSystem || kept.has(text) || (isCall && kept.has(`${text}()`));
      words.push({ kind, text, before, key: stays ? `#${text}` : text });
    } else words.push({ kind, text, before, key: undefined });
  }
  return words;
}

/** The keys of some words, from the commonest on, and how often each comes. */
function countKeys(words: Word[]): [key: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { key } of words) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

/**
 * The same code in fewer bytes. `kept` has the names that other code uses: `name()` keeps only the function, and frees
 * the variables of that name.
 */
export function shorten(sections: Section[], kept: Set<string>): Token[] {
  const words = new Map(sections.map((section) => [section, wordsOf(section, kept)]));
  const shared = new Set<string | undefined>();
  for (const [{ isFunction }, all] of words) {
    for (const { key, kind } of all) if (!isFunction || kind === "declared") shared.add(key);
  }
  const names = new Map<string | undefined, string>();
  const macros = new Map<string, string>();
  const isReserved = (name: string): boolean => FIXED.has(name) || kept.has(name) || macros.has(name);
  let last = -1;
  for (const [key, count] of countKeys([...words.values()].flat())) {
    const isMacro = key[0] === "#";
    // A macro costs a #define and an #undef.
    if (isMacro ? (count - 1) * (key.length - 3) < 28 : !shared.has(key)) continue;
    let name;
    [name, last] = freeName(last + 1, isReserved);
    names.set(key, name);
    if (isMacro) macros.set(name, key.slice(1));
  }

  for (const [section, own] of words) {
    const taken = new Set<string | undefined>();
    for (let around: Section | undefined = section; around; around = around.outer) {
      for (const { key } of words.get(around)!) taken.add(names.get(key));
    }
    const locals = new Map<string | undefined, string>();
    last = -1;
    for (const [key] of countKeys(own).filter(([key]) => key[0] !== "#" && !names.has(key))) {
      let name;
      [name, last] = freeName(last + 1, (name) => isReserved(name) || taken.has(name));
      locals.set(key, name);
    }
    for (const word of own) {
      const name = names.get(word.key) ?? locals.get(word.key);
      if (name) [word.kind, word.text] = ["name", name];
    }
  }
  const directive = (text: string): Token => ({ kind: "directive", text, before: "" });
  return [
    ...[...macros].map(([name, text]) => directive(`#define ${name} ${text}`)),
    ...[...words.values()].flat(),
    ...[...macros.keys()].map((name) => directive(`#undef ${name}`)),
  ];
}
