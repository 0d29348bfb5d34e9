// Starting the program.

void (*program)();
int exit_code;
[[noreturn]] APART void run_program() {
  stack_base = (char*)__builtin_frame_address(0) + 256;
  try {  // with Thrown
    program();
  } catch (Thrown& thrown) { stop_with("Uncaught ", thrown_text, thrown.line); }  // with Thrown
  exit(exit_code);
}

COLD void warn_of_restart(int line) {
  print_place(line);
  fputs("warning: this number is not whole, so a timed program starts over and loses its work; "
    "annotate it as float\n", stderr);
}

// A number that was taken to be whole is not. The program runs again from its start, on the same input.
void start_over(int line) {
  if (clock_readings > 20) warn_of_restart(line);  // with seconds_on
  for (Output* to : {&out, &err}) to->skip = to->sent, to->skip_hash = to->hash, to->hash = to->size = 0;
  out.restart_line = line, input.at = 0;
  random_count = 0;  // with random_count
  program = fallback, fallback = nullptr;
  run_program();
}

// Under `// podium: unchecked`, a bad index may crash the program.
void explain_crashes() {
#ifndef _WIN32
  signal(SIGSEGV, [](int) {
    fputs("an index is out of range (a --checked build says where)\n", stderr);
    signal(SIGSEGV, SIG_DFL);
  });
#endif
}

// Runs the program on a stack of its own, of which only the part in use takes up memory.
int run(void (*first)(), void (*second)() = nullptr) {
  static size_t size = 1 << 30;
  auto enter = [] {
    stack_limit = (char*)__builtin_frame_address(0) - size + (1 << 18);
    run_program();
  };
  program = first, fallback = second, out.descriptor = 1, err.descriptor = 2;
#ifdef _WIN32
  _setmode(0, 0x8000), _setmode(1, 0x8000);
  static void (*start)() = enter;
  void* fiber = ConvertThreadToFiber(nullptr);
  while (!(fiber = CreateFiberEx(0, size, 0, [](void*) { start(); }, nullptr))) size /= 2;
  SwitchToFiber(fiber);
#elif __APPLE__
  pthread_t thread;
  pthread_attr_t options;
  pthread_attr_init(&options), pthread_attr_setstacksize(&options, size);
  pthread_create(&thread, &options, [](void* start) -> void* { return ((void (*)())start)(), nullptr; }, (void*)+enter);
  pthread_join(thread, nullptr);
#else
  static ucontext_t context;
  getcontext(&context);
  // Under a limit on address space, most of it is left for the heap.
  void* room;
  while (!(room = malloc(4 * size))) size /= 2;
  context.uc_stack.ss_sp = realloc(room, size), context.uc_stack.ss_size = size;
  makecontext(&context, enter, 0);
  setcontext(&context);
#endif
  return 1;
}
