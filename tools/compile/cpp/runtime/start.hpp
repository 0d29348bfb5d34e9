// Starting the program, and starting it over.

#if COLLECTS
void mark_runtime() {
#if USES(last_failure_message)
  mark(last_failure_message);
#endif
#if USES(compile_pattern)
  mark(patterns);
#endif
}
#endif

Program program;
// The context that `run` waits in.
void* home;

NOINLINE void run_program() {
#if USES(Thrown)
  try {
    program();
  } catch (Thrown) {
    report_failure(last_failure_kind, is_failure ? c_string(last_failure_message) : "uncaught", throw_line);
  }
#else
  program();
#endif
  exit(0);
}

// A guess has failed. This leaves the first run, and `run` starts the second.
void start_over(int line) {
  const char* path = getenv("PODIUM_GUESSES");
  if (FILE* file = path ? fopen(path, "a") : nullptr) {
    int saved = dup(2);
    dup2(fileno(file), 2);
    print_place(line);
    fputs("\n", stderr);
    fflush(stderr);
    dup2(saved, 2);
  }
  if (!fallback) _Exit(75);
#ifdef _WIN32
  SwitchToFiber(home);
#elif __APPLE__
  pthread_exit(nullptr);
#else
  setcontext((ucontext_t*)home);
#endif
  _Exit(1);
}

// Runs the program on a stack of its own, of which only the part in use takes up memory. Returns if a guess fails.
void run_on_new_stack() {
  static size_t size;
  size = 1 << 30;
#ifdef _WIN32
  auto enter = [](void*) {
    stack_top = (char*)__builtin_frame_address(0);
    stack_limit = stack_top - size + STACK_MARGIN;
    run_program();
  };
  if (!home) home = ConvertThreadToFiber(nullptr);
  void* fiber;
  while (!(fiber = CreateFiberEx(0, size, 0, enter, nullptr))) size /= 2;
  SwitchToFiber(fiber);
  DeleteFiber(fiber);
#else
  // It leaves the C library two margins of address space.
  char* stack;
  while ((stack = (char*)mmap(0, size, 3, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0)) == MAP_FAILED)
    size -= STACK_MARGIN;
  munmap(stack, 2 * STACK_MARGIN);
  stack_top = stack + size;
  stack_limit = stack + 3 * STACK_MARGIN;
#ifdef __APPLE__
  pthread_t thread;
  pthread_attr_t options;
  pthread_attr_init(&options);
  pthread_attr_setstack(&options, stack_limit, stack_top - stack_limit);
  pthread_create(&thread, &options, (void* (*)(void*)) & js::run_program, nullptr);
  pthread_join(thread, nullptr);
#else
  ucontext_t context, waiting;
  getcontext(&context);
  context.uc_stack.ss_sp = stack;
  context.uc_stack.ss_size = size;
  makecontext(&context, js::run_program, 0);
  home = &waiting;
  swapcontext(&waiting, &context);
#endif
  munmap(stack_limit - STACK_MARGIN, stack_top - stack_limit + STACK_MARGIN);
#endif
}

int run(Program first, Program second = nullptr) {
#ifdef _WIN32
  _setmode(0, 0x8000);
  _setmode(1, 0x8000);
#endif
#if !CHECK_INDEX
  signal(SIGSEGV, [](int) {
    fputs("an index is out of range (a --checked build says where)\n", stderr);
    signal(SIGSEGV, SIG_DFL);
  });
#endif
#if USES(read_more)
#ifdef __linux__
  input_start = lseek(0, 0, SEEK_CUR);
#endif
#endif
  program = first;
  fallback = second;
  run_on_new_stack();
#if USES(start_over)
  program = second;
  fallback = nullptr;
  outputs[1].size = outputs[2].size = 0;
#if USES(allocate)
  free_heap();
#endif
#if USES(read_more)
  input_at = 0;
  if (input_start >= 0) {
    lseek(0, input_start, SEEK_SET);
    input.size = input_end = 0;
  }
#endif
#if USES(chunks_shown)
  input_end = chunks_shown = 0;
#endif
#if USES(elapsed_milliseconds)
  if (!(outputs[1].lines | outputs[1].rest | outputs[2].lines | outputs[2].rest)) readings.size = 0;
#endif
#if USES(random)
  random_count = 0;
#endif
#if USES(compile_pattern)
  memset(patterns, 0, sizeof patterns);
#endif
  run_on_new_stack();
#endif
  return 1;
}
