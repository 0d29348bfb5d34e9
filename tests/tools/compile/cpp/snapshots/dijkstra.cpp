struct Edge {
  int to;
  int cost;
};

struct Tuple {
  double _0;
  int _1;
  using OnlyNumbers = void;
};

struct Heap {
  Array<Tuple> items;
};

i64 state_2;

// Xorshift: whole numbers below 2^31.
void makeRandom(i64 state) {
  state_2 = state;
}

INLINE int makeRandom_lambda() {
  state_2 = int(state_2) ^ js::shl(int(state_2), 13);
  state_2 = int(state_2) ^ int(js::ushr(int(state_2), 17));
  state_2 = int(state_2) ^ js::shl(int(state_2), 5);
  return int(js::ushr(int(state_2), 1));
}

INLINE void Heap_push(Heap self, Tuple item) {
  Array<Tuple> items = self.items;
  int at = items.length();
  while (at > 0 && item._0 < items[(at - 1) >> 1]._0) {
    items.set(at, items[(at - 1) >> 1]);
    at = (at - 1) >> 1;
  }
  items.set(at, item);
}

int Heap_size(Heap self) {
  return self.items.length();
}

Tuple Heap_pop(Heap self) {
  Array<Tuple> items = self.items;
  Tuple top = items[0];
  if (items.length() == 0) js::start_over(__LINE__);
  Tuple last = items.item(items.length() - 1);
  items.truncate(items.length() - 1);
  Tuple last_2 = last;
  if (items.length() == 0) return top;
  int at = 0;
  for (i64 child = 1; child < items.length(); child = 2LL * at + 1) {
    child += int(child + 1 < items.length() && items.item(child + 1)._0 < items.item(child)._0);
    if (items[child]._0 >= last_2._0) break;
    items.set(at, items.item(child));
    at = int(child);
  }
  items.set(at, last_2);
  return top;
}

Array<double> distancesFrom(InlineArray<Array<Edge>> graph, i64 source) {
  int length = graph.length();
  Array<double> best = Array<double>::with_room(length);
  for (int i = 0; i < length; i++) best.push(js::Infinity);
  Heap heap = Heap{Array<Tuple>::empty()};
  best.replace(source, 0.0);
  Heap_push(heap, Tuple{0.0, int(source)});
  while (Heap_size(heap) > 0) {
    Tuple items = Heap_pop(heap);
    double distance = items._0;
    int node = items._1;
    if (distance > best.get(node)) continue;
    Array<Edge> items_2 = graph[node];
    for (int at = 0; at < items_2.length(); at++) {
      Edge value = items_2.item(at);
      int to = value.to;
      int cost = value.cost;
      if (distance + cost >= best.get(to)) continue;
      best.replace(to, distance + cost);
      Heap_push(heap, Tuple{best.item(to), to});
    }
  }
  return best;
}

void main() {
  Array<String> parts = js::read_all().trim().split_at_blanks(true);
  int length = parts.length();
  Array<i64> results = Array<i64>::with_room(length);
  for (int i = 0; i < length; i++) results.push(js::whole_number(parts.item(i)));
  i64 n = results[0];
  i64 degree = results[1];
  i64 sources = results[2];
  i64 seed = results[3];
  makeRandom(seed);
  i64 length_2 = js::min(js::max(n, 0), 2147483647);
  InlineArray<Array<Edge>> graph = InlineArray<Array<Edge>>::with_room(length_2);
  for (int i = 0; i < length_2; i++) graph.push(Array<Edge>::empty());
  for (i64 i = 0; i < js::mul(n, degree); i++) {
    Array<Edge> items = graph[js::rem(makeRandom_lambda(), js::nonzero(n))];
    i64 value = js::rem(makeRandom_lambda(), js::nonzero(n));
    items.push(Edge{int(value), 1 + makeRandom_lambda() % 1000});
  }
  double total = 0.0;
  for (i64 source = 0; source < sources; source++) {
    Array<double> self = distancesFrom(graph, source);
    int length_3 = self.length();
    Array<double> kept = Array<double>::empty();
    for (int i = 0; i < length_3; i++) {
      double d = self.item(i);
      if (d < js::Infinity) kept.push(d);
    }
    int length_4 = kept.length();
    int step = 0;
    double total_2 = 0.0;
    for (; step < length_4; step++) total_2 += kept.item(step);
    total += total_2;
  }
  js::print(1, total, "\n");
}

void start() {
  main();
  js::exit(0);
}
