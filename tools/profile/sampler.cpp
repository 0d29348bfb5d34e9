// Linked into a program that is profiled. At each tick of its CPU time, it adds the addresses on the stack to the file
// that PROFILE_SAMPLES_FILE names, with a null pointer after them. It writes at once, so that a crash loses nothing.
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

namespace {

constexpr int MAX_FRAMES = 64;
// The handler's own frame, and the one that returns from a signal.
constexpr int OWN_FRAMES = 2;
constexpr int MICROSECONDS = 1000;

int file;

void take_sample(int) {
  int saved_errno = errno;
  void* frames[MAX_FRAMES + 1];
  int count = backtrace(frames, MAX_FRAMES);
  frames[count++] = nullptr;
  if (count > OWN_FRAMES) write(file, frames + OWN_FRAMES, (count - OWN_FRAMES) * sizeof(void*));
  errno = saved_errno;
}

__attribute__((constructor)) void start_sampling() {
  const char* path = getenv("PROFILE_SAMPLES_FILE");
  if (!path) return;
  file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  // The first call loads the unwinder, which a signal handler must not do.
  void* frame;
  backtrace(&frame, 1);
  struct sigaction action = {};
  action.sa_handler = take_sample;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  itimerval timer = {{0, MICROSECONDS}, {0, MICROSECONDS}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace
