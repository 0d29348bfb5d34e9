struct Point {
  double x;
  double y;
  using OnlyNumbers = void;
};

struct IndexIterator {
  i64 index;
  bool hasMore;
  using OnlyNumbers = void;
};

struct Generator {
  int state;
  Maybe<Function> resume = js::absent;
  Maybe<Array<int>> current = js::absent;
};

struct Captured {
  Array<int> items;
  Generator* generator;
};

struct orders_resume_frame {
  Captured* scope;
  int state;
  int i;
  Array<int> items;
  Array<int> source;
  int length;
  Array<int> items_2;
  Array<int> others;
  Generator* iterable;
  Array<int> tail;
  Array<int> items_3;
};

bool Generator_advance(Generator* self, int line);

INLINE Generator* orders(Array<int> items) {
  Captured* captured = js::make(Captured{});
  js::store(captured->items, items);
  Generator* self = js::make(Generator{0});
  js::store(captured->generator, self);
  js::store(self->resume, Maybe<Function>(Function{0, js::make(orders_resume_frame{captured})}));
  return self;
}

bool orders_resume(orders_resume_frame* frame) {
  js::check_stack();
  switch (frame->state) {
    case 1: goto resume;
    case 2: goto resume_2;
  }
  if (frame->scope->items.length() <= 1) {
    js::store(frame->scope->generator->current, Maybe<Array<int>>(frame->scope->items));
    frame->state = 1;
    return true;
    resume: frame->state = 0;
    return false;
  }
  frame->i = 0;
  for (; frame->i < frame->scope->items.length(); frame->i++) {
    js::store(frame->items, frame->scope->items.slice(0, js::min(frame->i, frame->scope->items.length())));
    js::store(frame->source, frame->items.slice(0, frame->items.length()));
    frame->length = frame->scope->items.length();
    js::store(frame->items_2, frame->scope->items.slice(js::min(frame->i + 1, frame->length), frame->length));
    js::store(frame->others, Array<int>::empty());
    frame->others.push_all(0, frame->source, frame->source.length());
    frame->others.push_all(0, frame->items_2, frame->items_2.length());
    js::store(frame->iterable, orders(frame->others));
    while (Generator_advance(frame->iterable, __LINE__)) {
      js::store(frame->tail, js::defined(frame->iterable->current).value());
      js::store(frame->items_3, Array<int>{frame->scope->items[frame->i]});
      frame->items_3.push_all(0, frame->tail, frame->tail.length());
      js::store(frame->scope->generator->current, Maybe<Array<int>>(frame->items_3));
      frame->state = 2;
      return true;
      resume_2: frame->state = 0;
    }
  }
  return false;
}

bool Generator_advance(Generator* self, int line) {
  if (self->state == 3) return false;
  if (self->state == 2) js::fail(1, "Generator is already running", line);
  self->state = 2;
  js::check_stack(line);
  bool isPaused = orders_resume((orders_resume_frame*)js::defined(self->resume).value().scope);
  self->state = isPaused ? 1 : 3;
  return isPaused;
}

String writeLiteral(String template_, bool isWanted) {
  i64 at{};
  while (true) {
    {
      i64 at_2 = template_.index_of(u"%"_s, 0) + 1LL;
      at = at_2;
      if (!(at_2 > 0 && at_2 < template_.length())) break;
    }
    String letter = template_.item(at);
    bool isDirective = isWanted && u"sdifoOjc"_s.index_of(letter, 0) >= 0;
    js::print(1, template_.part(0, isDirective ? int(at - 1) : int(at)));
    template_ = template_.part(letter == u"%"_s ? int(at + 1) : int(at), template_.length());
    if (isDirective) return template_;
  }
  js::print(1, template_);
  return u""_s;
}

String escaped(String quote, String text, bool isJson) {
  int plain = 0;
  while (true) {
    {
      bool result;
      if (plain < text.length()) {
        int code = text.code_at(plain);
        result = code >= 32 && code < 127 && code != 92 && code != quote.code_at(0);
      } else {
        result = false;
      }
      if (!result) break;
    }
    plain++;
  }
  if (plain == text.length()) return text;
  String result = u""_s;
  for (i64 at = 0; at < text.length(); at += text.width_at(at)) {
    String point = text.letter_at(at);
    int code = point.point_at(0);
    if (point == quote || code == 92) {
      result = js::concat(result, js::concat(u"\\"_s, point));
    } else if (code >= 8 && code <= 13 && !(isJson && code == 11)) {
      result = js::concat(result, js::concat(u"\\"_s, u"btnvfr"_s.item(code - 8)));
    } else if (code < 32 || (isJson ? code >> 11 == 27 : code >= 0x7f && code <= 0x9f)) {
      String result_2;
      if (isJson) {
        int byte = code >> 8;
        result_2 = js::concat(u"u"_s, js::concat(u"0123456789abcdef"_s.item(byte >> 4), u"0123456789abcdef"_s.item(byte & 15)));
      } else {
        result_2 = u"x"_s;
      }
      int byte = code & 0xff;
      result = js::concat(result, js::concat(u"\\"_s, result_2, js::concat(u"0123456789abcdef"_s.item(byte >> 4), u"0123456789abcdef"_s.item(byte & 15))));
    } else {
      result = js::concat(result, point);
    }
  }
  return result;
}

void main(Array<String> lines) {
  int length = lines.length();
  int removedCount = js::min(1, length);
  int value = length - removedCount;
  Array<String> items = lines.slice(0, removedCount);
  if (removedCount != 0) lines.move(0, lines, removedCount, length - removedCount);
  if (removedCount > 0) lines.truncate(value);
  i64 N = js::whole_number(items[0]);
  int length_2 = lines.length();
  Array<String> items_2 = lines.slice(0, N < 0 ? int(js::max(length_2 + N, 0)) : int(js::min(N, length_2)));
  int length_3 = items_2.length();
  Array<Point> points = Array<Point>::with_room(length_3);
  for (int i = 0; i < length_3; i++) {
    Array<String> parts = items_2.item(i).split(u" "_s);
    int length_4 = parts.length();
    Array<double> results = Array<double>::with_room(length_4);
    for (int i_2 = 0; i_2 < length_4; i_2++) results.push(js::number(parts.item(i_2)));
    double x = results[0];
    double y = results[1];
    points.push(Point{x, y});
  }

  double best = 9007199254740991.0;
  Array<int> bestOrder = Array<int>::empty();
  double sum = 0.0;
  i64 count = 0;
  Array<Nullish> self = Array<Nullish>::filled(N, js::absent);
  IndexIterator self_2[] = {IndexIterator{-1, true}};
  Array<int> items_3 = Array<int>::empty();
  while (true) {
    {
      bool result;
      if (self_2->hasMore) {
        i64 value_2 = self_2->index + 1;
        self_2->index = value_2;
        bool value_3 = value_2 < self.length();
        self_2->hasMore = value_3;
        result = value_3;
      } else {
        result = false;
      }
      if (!result) break;
    }
    items_3.push(js::narrow(self_2->index));
  }
  Generator* iterable = orders(items_3);
  while (Generator_advance(iterable, __LINE__)) {
    Array<int> p = js::defined(iterable->current).value();
    double length_4 = 0.0;
    int i = 1;
    if (1 < N) {
      js::guess(p.has(0));
      js::guess(p.has(N - 1 - 1));
      for (; i < N; i++) {
        Point value_2 = points[p[i]];
        Point a = points[p.item(i - 1)];
        Point b = value_2;
        double x = js::abs(a.x - b.x);
        double y = js::abs(a.y - b.y);
        double largest = js::greatest(x, y);
        length_4 += x == js::Infinity || y == js::Infinity ? js::Infinity : largest == 0 ? 0.0 : js::sqrt(x / largest * (x / largest) + y / largest * (y / largest)) * largest;
      }
    }
    sum += length_4;
    count++;
    if (length_4 < best - 1e-9) {
      best = length_4;
      bestOrder = p;
    }
  }

  String value_2 = js::to_fixed(sum / count, 6);
  String template_ = js::to_fixed(best, 6);
  String rest = writeLiteral(template_, true);
  if (rest == u""_s) {
    js::print(1, " ", value_2);
  } else {
    String letter = rest.item(0);
    bool isShown = letter == u"o"_s || letter == u"O"_s;
    String text;
    if (isShown || letter == u"j"_s) {
      bool isJson = !isShown;
      int index = 0;
      while (!isJson && index < 3 && value_2.index_of(u"\"'`"_s.item(index), 0) >= 0) index++;
      String quote = u"\"'`"_s.item(index % 3);
      text = js::concat(quote, escaped(quote, value_2, isJson), quote);
    } else {
      text = letter == u"d"_s || letter == u"i"_s ? js::text(js::parse_int(value_2, 0)) : letter == u"f"_s ? js::text(js::parse_float(value_2)) : letter == u"c"_s ? u""_s : value_2;
    }
    js::print(1, text);
  }
  template_ = rest.slice(1, rest.length());
  writeLiteral(template_, false);
  js::print(1, "\n");
  int length_4 = bestOrder.length();
  Array<int> results = Array<int>::with_room(length_4);
  for (int i = 0; i < length_4; i++) results.push(js::narrow(bestOrder.item(i) + 1LL));
  js::print(1, results.join(u" "_s), "\n");
}

void main_2() {
  main(js::read_all().split(u"\n"_s));
}

void start() {
  main_2();
  js::exit(0);
}
