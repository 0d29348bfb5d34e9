// The standard streams as bytes.

// After a failed read or write: waits out a pipe that is not ready, and says whether to try again.
bool await_pipe(int stream) {
#ifdef _WIN32
  return false;
#else
  pollfd pipe = {stream, short(stream ? POLLOUT : POLLIN)};
  return errno == EINTR || (errno == EAGAIN && poll(&pipe, 1, -1));
#endif
}

struct Output {
  int size;
#if USES(start_over)
  // What the first run has sent, and the second has yet to pass over: whole lines, and then bytes.
  i64 lines, rest;
#endif
  char bytes[1 << 16];
};
// By the number of the stream.
Output outputs[3];

NOINLINE void send(int stream) {
  Output& out = outputs[stream];
  char *at = out.bytes, *end = at + out.size;
  out.size = 0;
#if USES(start_over)
  if (fallback) {
    char* tail = end;
    while (tail > at && tail[-1] != '\n') tail--;
    out.rest = (tail > at ? 0 : out.rest) + end - tail;
    int lines = 0;
    while (tail > at) lines += *--tail == '\n';
    out.lines += lines;
  } else {
    while (at < end && out.lines) out.lines -= *at++ == '\n';
    for (; at < end && out.rest; out.rest--) {
      if (*at == '\n') out.rest = 1;
      else at++;
    }
  }
#endif
  while (at < end) {
    long count = write(stream, at, end - at);
    if (count >= 0) at += count;
    else if (!await_pipe(stream)) _Exit(1);
  }
}

// Where to write at most `count` bytes, before `end_write`.
INLINE char* begin_write(int stream, int count) {
  if (RARELY(outputs[stream].size + count > 1 << 16)) send(stream);
  return outputs[stream].bytes + outputs[stream].size;
}
INLINE void end_write(int stream, char* end) {
  outputs[stream].size = end - outputs[stream].bytes;
  if (stream == 2 && end[-1] == '\n') send(2);
}

void flush() { send(1); }

[[noreturn]] void exit(int code) {
  send(1);
  send(2);
  _Exit(code);
}

// Where the input starts, if it is a file that can be read again; and otherwise -1.
long input_start = -1;
// What has been read. From a pipe, it is kept for as long as the program may start over.
List<char> input;
// The program has taken the bytes before `input_at`, and has been shown those before `input_end`.
size_t input_at;
size_t input_end;
// Where each read ended, so that the second run gets the same chunks.
List<size_t> chunk_ends;
size_t chunks_shown;

bool keeps_input() { return fallback && input_start < 0; }

bool read_chunk() {
  long count;
  do count = read(0, input.room(1 << 16), 1 << 16);
  while (count < 0 && await_pipe(0));
  input.size += max(count, 0);
  return count > 0;
}

// Shows the program another chunk, unless the input has ended.
bool read_more() {
#if USES(read_bytes) || USES(read_into) || USES(read_text) || USES(has_unread)
  if (chunks_shown < chunk_ends.size) {
    input_end = chunk_ends.items[chunks_shown++];
    return true;
  }
#endif
  if (!keeps_input() && input_at == input.size) input_at = input_end = input.size = 0;
  send(1);
#if DROPS_CR
  while (read_chunk() && input.items[input.size - 1] == '\r') {
  }
  char *to = input.items + input_end, *end = input.items + input.size;
  for (char* at = to; at < end; at++) {
    *to = *at;
    to += *at != '\r' || at + 1 == end || at[1] != '\n';
  }
  input.size = to - input.items;
#else
  read_chunk();
#endif
  if (input_end == input.size) return false;
  input_end = input.size;
#if USES(read_bytes) || USES(read_into) || USES(read_text) || USES(has_unread)
  if (keeps_input()) {
    chunk_ends.add(input_end);
    chunks_shown++;
  }
#endif
  return true;
}

bool has_unread() { return input_at < input_end; }

// Whether a read would not block, after waiting at most so long.
bool await_input(double milliseconds) {
  send(1);
#ifndef _WIN32
  pollfd pipe = {0, POLLIN};
  if (!has_unread() && input_end == input.size)
    return poll(&pipe, 1, milliseconds > 0 ? min(milliseconds + 0.999, 1e9) : 0);
#endif
  return true;
}
