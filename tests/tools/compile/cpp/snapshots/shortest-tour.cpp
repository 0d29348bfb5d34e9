struct Point {
  double x;
  double y;
};

struct IndexIterator {
  i64 index;
  bool isDone;
};

struct Generator {
  int state;
  Maybe<Function> resume = js::absent;
  Maybe<Array<int>> current = js::absent;
};
struct Captured{Array<int>items;Generator*generator;};
struct orders_resume_frame{Captured*scope;int state;int i;Array<int>items;Array<int>source;int length;Array<int>items_2;Array<int>others;int at;Generator*iterable;Array<int>tail;Array<int>items_3;int at_2;};
bool Generator_advance(Generator*self,int line);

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
    js::store(frame->others, frame->source.slice(0, frame->source.length()));
    frame->at = 0;
    for (; frame->at < frame->items_2.length(); frame->at++) frame->others.push(frame->items_2.item(frame->at));
    js::store(frame->iterable, orders(frame->others));
    while (Generator_advance(frame->iterable, __LINE__)) {
      js::store(frame->tail, js::defined(frame->iterable->current).value());
      js::store(frame->items_3, Array<int>{frame->scope->items[frame->i]});
      frame->at_2 = 0;
      for (; frame->at_2 < frame->tail.length(); frame->at_2++) frame->items_3.push(frame->tail.item(frame->at_2));
      js::store(frame->scope->generator->current, Maybe<Array<int>>(frame->items_3));
      frame->state = 2;
      return true;
      resume_2: frame->state = 0;
    }
  }
  return false;
}
bool Generator_advance(Generator*self,int line){js::check_stack(line);if(self->state==3)return false;
if(self->state==2)js::fail(1,"Generator is already running",line);self->state=2;bool isPaused=orders_resume((orders_resume_frame*)js::defined(self->resume).value().scope);self->state=isPaused?1:3;return isPaused;}
String writeLiteral(String template_,bool isWanted){i64 at{};while(true){{i64 at_2=template_.index_of(u"%"_s,0)+1LL;at=at_2;if(!(at_2>0&&at_2<template_.length()))break;}String letter=template_.item(at);bool isDirective=isWanted?u"sdifoOjc"_s.index_of(letter,0)>=0:isWanted;js::print(1,template_.part(0,isDirective?at-1:at));template_=template_.part(letter==u"%"_s?at+1:at,template_.length());if(isDirective)return template_;}js::print(1,template_);return u""_s;}
String between(String quote,String text,bool isJson){String result=quote;for(i64 at=0;at<text.length();at+=text.width_at(at)){String point=text.letter_at(at);int code=point.point_at(0);if(point==quote||code==92){result=js::concat(result,js::concat(u"\\"_s,point));}else if(code>=8&&code<=13&&!(isJson&&code==11)){result=js::concat(result,js::concat(u"\\"_s,u"btnvfr"_s.item(code-8)));}else{bool result_2;if(code<32){result_2=true;}else{bool result_3;if(isJson){result_3=code>>11==27;}else{bool value=code>=0x7f;result_3=value?code<=0x9f:value;}result_2=result_3;}if(result_2){String result_3;if(isJson){int byte=code>>8;int byte_2=code&0xff;result_3=js::concat(u"\\u"_s,js::concat(u"0123456789abcdef"_s.item(byte>>4),u"0123456789abcdef"_s.item(byte&15)),js::concat(u"0123456789abcdef"_s.item(byte_2>>4),u"0123456789abcdef"_s.item(byte_2&15)));}else{result_3=js::concat(u"\\x"_s,js::concat(u"0123456789abcdef"_s.item(code>>4),u"0123456789abcdef"_s.item(code&15)));}result=js::concat(result,result_3);}else{
result=js::concat(result,point);}}}return js::concat(result,quote);}

void main(Array<String> lines) {
  int length = lines.length();
  int removedCount = js::min(1, length - 0);
  int newLength = length - removedCount + 0;
  Array<String> items = lines.slice(0, 0 + removedCount);
  if (newLength != length) lines.move(0 + 0, lines, 0 + removedCount, length - 0 - removedCount);
  if (newLength < length) lines.truncate(newLength);
  i64 N = js::whole_number(items[0]);
  int length_2 = lines.length();
  i64 index = N;
  Array<String> items_2 = lines.slice(0, index < 0 ? int(js::max(length_2 + index, 0)) : int(js::min(index, length_2)));
  int length_3 = items_2.length();
  Array<Point> points = Array<Point>::empty();
  points.reserve(length_3);
  for (int i = 0; i < length_3; i++) {
    Array<String> parts = items_2.item(i).split(u" "_s);
    int length_4 = parts.length();
    Array<double> results = Array<double>::empty();
    results.reserve(length_4);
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
  IndexIterator* self_2 = js::make(IndexIterator{-1, false});
  Array<int> items_3 = Array<int>::empty();
  while (true) {
    {
      if (!self_2->isDone) {
        i64 value = self_2->index + 1;
        self_2->index = value;
        self_2->isDone = value >= self.length();
      }
      if (self_2->isDone) break;
    }
    items_3.push(js::narrow(self_2->index));
  }
  Generator* iterable = orders(items_3);
  while (Generator_advance(iterable, __LINE__)) {
    Array<int> p = js::defined(iterable->current).value();
    double length_4 = 0.0;
    for (int i = 1; i < N; i++) {
      Point a = points[p[i - 1]];
      Point b = points[p[i]];
      double x = js::abs(a.x - b.x);
      double y = js::abs(a.y - b.y);
      double largest = js::greatest(x, y);
      length_4 += x == js::Infinity || y == js::Infinity ? js::Infinity : largest == 0 ? 0.0 : js::sqrt(x / largest * (x / largest) + y / largest * (y / largest)) * largest;
    }
    sum += length_4;
    count++;
    if (length_4 < best - 1e-9) {
      best = length_4;
      bestOrder = p;
    }
  }

  String value = js::to_fixed(sum / count, 6);
  String template_ = js::to_fixed(best, 6);
  String rest = writeLiteral(template_, true);
  if (rest == u""_s) {
    js::print(1, " ", value);
  } else {
    String letter = rest.item(0);
    bool value_2 = letter == u"o"_s;
    bool isShown = value_2 ? value_2 : letter == u"O"_s;
    String text;
    if (isShown || letter == u"j"_s) {
      bool isJson = !isShown;
      int index_2 = 0;
      while (!isJson && index_2 < 3 && value.index_of(u"\"'`"_s.item(index_2), 0) >= 0) index_2++;
      text = between(u"\"'`"_s.item(index_2 % 3), value, isJson);
    } else {
      text = letter == u"d"_s || letter == u"i"_s ? js::text(js::parse_int(value, 0)) : letter == u"f"_s ? js::text(js::parse_float(value)) : letter == u"c"_s ? u""_s : value;
    }
    js::print(1, text);
  }
  template_ = rest.slice(1, rest.length());
  writeLiteral(template_, false);
  js::print(1, "\n");
  int length_4 = bestOrder.length();
  Array<int> results = Array<int>::empty();
  results.reserve(length_4);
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
