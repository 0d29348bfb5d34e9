inline Iterator<Array<int>> orders(Array<int> items) {
  int i{};
  Array<int> others{};
  Iterator<Array<int>> items_2{};
  Array<int> tail{};
  int resume = 0;
  return Iterator<Array<int>>([=](Array<int>& yielded, bool closing) mutable -> bool {
    if (resume == 1) goto resume_1;
    if (resume == 2) goto reenter;
    if (closing) return false;
    js::check_stack();
    if (items.length() <= 1) {
      yielded = items, resume = 1;
      return true;
      resume_1: resume = 0;
      if (closing) return false;
      return false;
    }
    for (i = 0; i < items.length(); i++) {
      others = Array<int>::from(items.slice(0, i)).push_all(items.slice(i + 1));
      items_2 = orders(others);
      tail = {};
      reenter:
      {
        js::Finally finally = [&] {
          if (resume) return;
          items_2.close();
        };
        if (resume == 2) goto resume_2;
        while (items_2.advance(tail)) {
          yielded = Array<int>{items[i]}.push_all(tail), resume = 2;
          return true;
          resume_2: resume = 0;
          if (closing) return false;
        }
      }
    }
    return false;
  });
}

// Num and Num32 are integers. If a number that was taken to be whole is not, it starts over with doubles.
template <class Num, class Num32> struct Program {
  struct Point {
    Num x;
    Num y;
  };

  static void main(Array<String> lines) {
    const Num N = js::number<Num>(lines.splice(0, 1).get(0));
    const Array<Point> points = lines.slice(0, js::integer(N)).map([&](String l) -> Point {
      const Array<Num> items = l.split(u" "_s).map([&](String item) -> Num { return js::number<Num>(item); });
      const Num x = items[0];
      const Num y = items[1];
      return Point{x, y};
    });

    double best = 9007199254740991LL;
    Array<int> bestOrder = Array<int>::blank(0);
    double sum = 0;
    i64 count = 0;
    for (Array<int> p : orders(Array<int>::from(js::indices<Iterator<int>>(Array<js::Nullish, true>::of_length(N))))) {
      double length = 0;
      for (i64 i = 1; i < N; i++) {
        const Point a = points[p[i - 1]];
        const Point b = points[p[i]];
        length += js::hypot({double(a.x - b.x), double(a.y - b.y)});
      }
      sum += length;
      count++;
      if (length < best - 1e-9) {
        const double item = length;
        const Array<int> item_2 = p;
        best = item;
        bestOrder = item_2;
      }
    }

    js::log(js::no_format(js::toFixed(best, 6)), js::toFixed(sum / count, 6));
    js::log(bestOrder.map([&](int i) -> i64 { return i + 1LL; }).join(u" "_s));
  }

  static void start() {
    main(js::read_all().split(u"\n"_s));
  }
};
