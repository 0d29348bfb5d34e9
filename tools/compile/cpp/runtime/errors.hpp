// Errors. A failure is one that the runtime throws; any other value that is thrown lies in a variable of the program.

struct Thrown {};
int throw_line;
bool is_failure;
int last_failure_kind;
String last_failure_message;

int failure_kind() { return last_failure_kind; }
String failure_message() { return last_failure_message; }
void note_throw(HERE) { throw_line = line; }
void print_throw_place() {
  send(2);
  print_place(throw_line);
}
[[noreturn]] COLD void rethrow() { throw Thrown(); }
[[noreturn]] COLD void raise(HERE) {
  throw_line = line;
  is_failure = false;
  rethrow();
}

[[noreturn]] COLD void report_failure(int kind, const char* message, int line) {
  const char* names[] = {"", "Type", "Range", "Syntax", "Reference"};
  send(2);
  print_place(line);
  fprintf(stderr, "%sError: %s\n", names[kind], message);
  fflush(stderr);
  exit(1);
}

[[noreturn]] COLD void fail(int kind, String message, HERE) {
#if CATCHES
  last_failure_kind = kind;
  last_failure_message = message;
  throw_line = line;
  is_failure = true;
  rethrow();
#else
  report_failure(kind, c_string(message), line);
#endif
}
void throw_error(int kind, const char* message, int line) {
#if CATCHES
  fail(kind, from_c_string(message), line);
#else
  report_failure(kind, message, line);
#endif
}

[[noreturn]] INLINE void fail(int kind, const char* message, HERE) { throw_error(kind, message, line); }

[[noreturn]] COLD void unreachable(HERE) { report_failure(ERROR, "the compiler took this for unreachable", line); }

// `what` is the property that was read, if that is known.
[[noreturn]] COLD void fail_to_read(bool is_null, const char* what, int line) {
  char message[256];
  snprintf(message, 256, what ? "Cannot read properties of %s (reading '%s')" : "Cannot read properties of %s",
    is_null ? "null" : "undefined", what);
  throw_error(TYPE_ERROR, message, line);
}
template <class T> INLINE auto checked(T value, HERE) {
  if (RARELY(is_nullish(value))) fail_to_read(is_null(value), nullptr, line);
  return value_of(value);
}
template <class T> INLINE auto checked(T value, const char* what, HERE) {
  if (RARELY(is_nullish(value))) fail_to_read(is_null(value), what, line);
  return value_of(value);
}
template <class T> INLINE auto checked(T value, String what, HERE) {
  return checked(value, RARELY(is_nullish(value)) ? c_string(what) : nullptr, line);
}
