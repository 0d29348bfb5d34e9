// Time and chance, both of which the second run of a program sees again.

double milliseconds_on(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}
const double started = milliseconds_on(CLOCK_MONOTONIC);
const double start_date = milliseconds_on(CLOCK_REALTIME);

// A time that the first run was given, and how often in a row.
struct Reading {
  double time;
  i64 count;
};
List<Reading> readings;
size_t readings_replayed;

double elapsed_milliseconds() {
  double now = milliseconds_on(CLOCK_MONOTONIC) - started;
#if USES(start_over)
  if (fallback) {
    if (!readings.size || now > readings.items[readings.size - 1].time + 0.02) readings.add({now, 0});
    Reading& last = readings.items[readings.size - 1];
    last.count++;
    return last.time;
  }
  if (readings_replayed < readings.size) {
    Reading& next = readings.items[readings_replayed];
    readings_replayed += !--next.count;
    return next.time;
  }
#endif
  return now;
}
// In seconds.
double uptime() { return elapsed_milliseconds() / 1000; }
i64 date_now() { return start_date + elapsed_milliseconds(); }

void sleep(double milliseconds) {
  send(1);
#if USES(elapsed_milliseconds)
  if (!fallback && readings_replayed < readings.size) return;
#endif
  if (!(milliseconds > 0)) return;
  i64 nanoseconds = min(milliseconds, 1e12) * 1e6;
  timespec time = {time_t(nanoseconds / 1000000000), long(nanoseconds % 1000000000)};
  nanosleep(&time, nullptr);
}

const u64 random_seed = 1e3 * start_date;
u64 random_count;
// SplitMix64.
INLINE double random() {
  u64 bits = random_seed + ++random_count * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return i64((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
