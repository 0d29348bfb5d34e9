// Sorting cells. `spare` has room for as many as `items`.

// A stable merge sort. It asks only whether a later item goes before an earlier one, as V8 does. It does not branch on
// the answer unless the comparator `looks_up` its keys, where the processor gains more by running ahead.
template <class T, class F> void merge_sort(T* items, T* spare, int size, F& before, bool looks_up) {
  if (size <= 12) {
    for (int i = 1, j; i < size; i++) {
      T item = items[i];
      for (j = i; j > 0 && before(item.value, items[j - 1].value); j--) items[j] = items[j - 1];
      items[j] = item;
    }
    return;
  }
  int half = size / 2;
  merge_sort(items, spare, half, before, looks_up);
  merge_sort(items + half, spare, size - half, before, looks_up);
  if (!before(items[half].value, items[half - 1].value)) return;
  memcpy((void*)spare, items, size * sizeof(T));
  T *left = spare, *right = spare + half, *to = items;
  T *left_last = right - 1, *right_last = spare + size - 1, *to_last = items + size - 1;
  // It merges from both ends, since the processor can work on the two at once.
  while (!looks_up && left < left_last && right < right_last) {
    bool is_right = before(right->value, left->value);
    *to++ = *(is_right ? right : left);
    right += is_right, left += !is_right;
    bool is_left = before(right_last->value, left_last->value);
    *to_last-- = *(is_left ? left_last : right_last);
    left_last -= is_left, right_last -= !is_left;
  }
  while (left <= left_last && right <= right_last) {
    if (before(right->value, left->value)) {
      asm("");
      *to++ = *right++;
    } else {
      *to++ = *left++;
    }
  }
  memcpy(to, left <= left_last ? left : right, (to_last + 1 - to) * sizeof(T));
}

template <class T, class F> void sort_cells(T* items, int size, F& before, bool looks_up) {
  T* spare = size > 12 ? (T*)allocate(size * sizeof(T), layout_of<decltype(items->value)>, true) : nullptr;
  merge_sort(items, spare, size, before, looks_up);
  release(spare, size * sizeof(T));
}

// Sorts by an unsigned `rank` of each item: by the highest bits in which ranks differ, and then each bucket in turn.
template <class T, class F> void radix_sort(T* items, T* spare, int size, F rank) {
  if (size > 32) {
    u64 low = -1, high = 0;
    for (int i = 0; i < size; i++) {
      low = min(low, rank(items[i].value));
      high = max(high, rank(items[i].value));
    }
    if (low == high) return;
    int bits = min(32 - __builtin_clz(size), 11), shift = max(64 - __builtin_clzll(high - low) - bits, 0);
    int ends[2049], count = ((high - low) >> shift) + 1;
    memset(ends, 0, unbounded(4 * count + 4));
    for (int i = 0; i < size; i++) ends[((rank(items[i].value) - low) >> shift) + 1]++;
    for (int i = 0; i < count; i++) ends[i + 1] += ends[i];
    for (int i = 0; i < size; i++) spare[ends[(rank(items[i].value) - low) >> shift]++] = items[i];
    memcpy(items, spare, size * sizeof(T));
    if (!shift) return;
    for (int i = 0, from = 0; i < count; from = ends[i++]) {
      if (ends[i] - from > 32) radix_sort(items + from, spare, ends[i] - from, rank);
    }
  }
  // What is left is within short buckets.
  for (int i = 1, j; i < size; i++) {
    T item = items[i];
    for (j = i; j > 0 && rank(item.value) < rank(items[j - 1].value); j--) items[j] = items[j - 1];
    items[j] = item;
  }
}

// The other two make the same comparisons in the same order as V8 15. They serve comparators with side effects, such as
// one that shuffles by drawing random numbers.

// For typed arrays.
template <class T, class F> void plain_merge_sort(T* items, T* spare, int size, F& before) {
  if (size < 2) return;
  int half = size / 2;
  plain_merge_sort(items, spare, half, before);
  plain_merge_sort(items + half, spare, size - half, before);
  memcpy((void*)spare, items, half * sizeof(T));
  for (int left = 0, right = half, to = 0; left < half; to++) {
    items[to] = right < size && before(items[right].value, spare[left].value) ? items[right++] : spare[left++];
  }
}

// For arrays.
template <class T, class F> struct Powersort {
  struct Run {
    T *start, *end;
    int size() const { return end - start; }
  };
  T* spare;
  F& before;
  int min_gallop = 7, run_count = 0;
  Run runs[64];
  // How many items of `run` go before `key`, by a search that widens from its first item or from its last.
  int gallop(Run run, bool is_left_run, T key, bool from_first) {
    auto precedes = [&](int i) {
      return is_left_run ? !before(key.value, run.start[i].value) : before(run.start[i].value, key.value);
    };
    int hint = from_first ? 0 : run.size() - 1, near = 0, far = 1;
    bool is_ahead = precedes(hint);
    int most = is_ahead ? run.size() - hint : hint + 1;
    while (far < most && precedes(is_ahead ? hint + far : hint - far) == is_ahead) near = far, far = 2 * far + 1;
    far = min(far, most);
    int low = is_ahead ? hint + near + 1 : hint - far + 1, high = is_ahead ? hint + far : hint - near;
    while (low < high) {
      int middle = (low + high) / 2;
      precedes(middle) ? low = middle + 1 : high = middle;
    }
    return low;
  }
  // The shorter run moves to `spare`. If that is the left one, the merge goes forwards, and otherwise backwards.
  void merge(Run left, Run right) {
    left.start += gallop(left, true, *right.start, true);
    if (left.size()) right.end = right.start + gallop(right, false, left.end[-1], false);
    if (!left.size() || !right.size()) return;
    bool forwards = left.size() <= right.size();
    T* to = forwards ? left.start : right.end;
    Run &moved = forwards ? left : right, &kept = forwards ? right : left;
    memcpy((void*)spare, moved.start, moved.size() * sizeof(T));
    moved = {spare, spare + moved.size()};
    auto head = [&](Run run) { return forwards ? *run.start : run.end[-1]; };
    // Says whether anything is left to compare.
    auto take = [&](Run& run, int count) {
      while (count--) forwards ? * to++ = *run.start++ : * --to = *--run.end;
      return kept.size() && moved.size() > 1;
    };
    auto winners = [&](Run& run, Run other) {
      int count = gallop(run, &run == &left, head(other), forwards);
      return forwards ? count : run.size() - count;
    };
    for (bool goes_on = take(kept, 1); goes_on;) {
      Run* last = nullptr;
      for (int streak = 0; goes_on && streak < min_gallop;) {
        Run& winner = before(head(right).value, head(left).value) ? kept : moved;
        streak = last == &winner ? streak + 1 : 1, last = &winner;
        goes_on = take(winner, 1);
      }
      min_gallop += goes_on;
      for (int lefts = 7, rights = 7; goes_on && max(lefts, rights) >= 7;) {
        min_gallop = max(min_gallop - 1, 1);
        goes_on = take(left, lefts = winners(left, right)) && take(right, 1) &&
          take(right, rights = winners(right, left)) && take(left, 1);
      }
      min_gallop += goes_on;
    }
    take(kept, kept.size()), take(moved, moved.size());
  }
  void merge_at(int i) {
    merge(runs[i], runs[i + 1]);
    runs[i].end = runs[i + 1].end, runs[i + 1] = runs[--run_count];
  }
  // The ascending or strictly descending run at `start`, made ascending and then extended by binary insertion.
  Run next_run(T* start, T* end, int least, bool seeks_run) {
    T* at = start + 1;
    if (seeks_run && at < end) {
      bool descends = before(at->value, start->value);
      for (at++; at < end && before(at->value, at[-1].value) == descends;) at++;
      for (T *low = start, *high = at - 1; descends && low < high;) {
        T item = *low;
        *low++ = *high, *high-- = item;
      }
    }
    for (; at < end && at - start < least; at++) {
      T item = *at, *low = start;
      for (T* high = at; low < high;) {
        T* middle = low + (high - low) / 2;
        before(item.value, middle->value) ? high = middle : low = middle + 1;
      }
      memmove(low + 1, low, (at - low) * sizeof(T));
      *low = item;
    }
    return {start, at};
  }
  void sort_all(T* items, int size) {
    int shift = 0, powers[64];
    i64 fraction = 0;
    while (size >> shift >= 64) shift++;
    auto middle = [&](Run run) { return (u64(2 * (run.start - items) + run.size()) << 31) / size; };
    for (T* at = items; at < items + size; at = runs[run_count++].end) {
      // Runs are size / 2^shift long on average, so each passes its fraction on to the next.
      fraction = fraction % (1 << shift) + size;
      Run run = next_run(at, items + size, fraction >> shift, size >= 16);
      // The power of a boundary is the first bit in which the middles of its runs differ, as fractions of the whole.
      int power = run_count ? __builtin_clzll(middle(runs[run_count - 1]) ^ middle(run)) : 0;
      while (run_count > 1 && powers[run_count - 1] > power) merge_at(run_count - 2);
      runs[run_count] = run, powers[run_count] = power;
    }
    for (int i; (i = run_count - 2) >= 0;) merge_at(i - (i > 0 && runs[i - 1].size() < runs[i + 1].size()));
  }
};
