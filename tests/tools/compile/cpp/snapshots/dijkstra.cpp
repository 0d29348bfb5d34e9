constexpr int is_distancesFrom_lambda = 1;

// Num and Num32 are integers. If a number that was taken to be whole is not, it starts over with doubles.
template <class Num, class Num32> struct Program {
  struct Edge {
    Num32 to;
    int cost;
  };

  struct Pair {
    double first;
    Num second;
  };

  struct Heap {
    js::Function less;
    Array<Pair> items;
  };

  static inline Num state_2;

  // Xorshift: whole numbers below 2^31.
  static INLINE void makeRandom(Num state) {
    state_2 = state;
  }

  static INLINE int makeRandom_lambda() {
    state_2 = js::int32(state_2) ^ js::shl(js::int32(state_2), 13);
    state_2 = js::int32(state_2) ^ js::ushr(js::int32(state_2), 17);
    state_2 = js::int32(state_2) ^ js::shl(js::int32(state_2), 5);
    return js::ushr(js::int32(state_2), 1);
  }

  static INLINE Heap new_Heap() {
    Heap self{};
    self.less = js::Function{is_distancesFrom_lambda, nullptr};
    self.items = Array<Pair>::blank(0);
    return self;
  }

  static INLINE bool distancesFrom_lambda(Pair a, Pair b) {
    return a.first < b.first;
  }

  static void Heap_push(Heap self, Pair item) {
    const Array<Pair> items = self.items;
    int at = items.length();
    while (at > 0 && distancesFrom_lambda(item, items[(at - 1) >> 1])) {
      items.set(at, items[(at - 1) >> 1]);
      at = (at - 1) >> 1;
    }
    items.set(at, item);
  }

  static INLINE int Heap_size(Heap self) {
    return self.items.length();
  }

  static Pair Heap_pop(Heap self) {
    const Array<Pair> items = self.items;
    const Maybe<Pair> top = items.get(0);
    const Maybe<Pair> last = items.pop();
    if (items.length() == 0) return js::must(top);
    Num at = 0;
    for (Num child = 1; child < items.length(); child = js::mul<Num>(2, at) + 1) {
      if (child + 1 < items.length() && distancesFrom_lambda(items[child + 1], items[child])) child++;
      if (!distancesFrom_lambda(items[child], js::must(last))) break;
      items.set(at, items[child]);
      at = child;
    }
    items.set(at, js::must(last));
    return js::must(top);
  }

  static Array<double> distancesFrom(Array<Array<Edge>> graph, i64 source) {
    const Array<double> best = graph.map([&]() -> double { return js::Infinity; });
    const Heap heap = new_Heap();
    best.set(source, 0);
    Heap_push(heap, Pair{0, Num(source)});
    while (Heap_size(heap) > 0) {
      const Pair items = Heap_pop(heap);
      const double distance = items.first;
      const Num node = items.second;
      if (distance > best.get(node)) continue;
      for (Edge item : graph[node]) {
        const Num32 to = item.to;
        const int cost = item.cost;
        if (distance + cost >= best.get(to)) continue;
        best.set(to, distance + cost);
        Heap_push(heap, Pair{best[to], Num(to)});
      }
    }
    return best;
  }

  static void start() {
    const Array<Num> items = js::read_all().trim().split_at_blanks(true).map([&](String item) -> Num { return js::number<Num>(item); });
    const Num n = items[0];
    const Num degree = items[1];
    const Maybe<Num> sources = items.get(2);
    const Num seed = items[3];
    makeRandom(seed);
    const Array<Array<Edge>> graph = Array<Array<Edge>>::generate(js::max<i64>(js::integer(n), 0), [&]() -> Array<Edge> { return Array<Edge>::blank(0); });
    for (i64 i = 0; i < js::mul<Num>(n, degree); i++) {
      graph[js::mod<Num>(makeRandom_lambda(), n)].push(Edge{Num32(js::mod<Num>(makeRandom_lambda(), n)), int(1 + makeRandom_lambda() % 1000)});
    }
    double total = 0;
    for (i64 source = 0; source < sources; source++) {
      total += distancesFrom(graph, source).filter([&](double d) -> bool { return d < js::Infinity; }).reduce([&](double sum, double d) -> double { return sum + d; }, static_cast<double>(0));
    }
    js::log(js::text(total));
  }
};
