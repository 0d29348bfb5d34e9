struct RegExp {
  i64 lastIndex;
  Maybe<Pattern*> pattern = js::absent;
};

struct Captured {
  i64 pos;
  String src;
};

struct Error {
  int tag;
  String message;
};

Error thrown;
double sum(Captured* scope);

bool isDigit(String c) {
  return c >= u"0"_s && c <= u"9"_s;
}

double atom(Captured* scope) {
  js::check_stack();
  if (scope->src.get(scope->pos) == u"("_s) {
    scope->pos++;
    double inner = sum(scope);
    i64 pos = scope->pos;
    scope->pos = pos + 1;
    if (scope->src.get(pos) != u")"_s) {
      thrown = Error{0, u"missing bracket"_s};
      js::raise();
    }
    return inner;
  }
  i64 start = scope->pos;
  while (scope->pos < scope->src.length() && isDigit(scope->src[scope->pos])) scope->pos++;
  if (start == scope->pos) {
    thrown = Error{0, js::concat(u"number expected at "_s, scope->pos)};
    js::raise();
  }
  i64 from = js::min(start, scope->src.length());
  i64 to = js::min(scope->pos, scope->src.length());
  return double(js::whole(js::parse_int(scope->src.part(js::min(from, to), js::max(from, to)), 0)));
}

double product(Captured* scope) {
  js::check_stack();
  double v = atom(scope);
  while (scope->src.get(scope->pos) == u"*"_s || scope->src.get(scope->pos) == u"/"_s) {
    i64 pos = scope->pos;
    scope->pos = pos + 1;
    Maybe<String> op = scope->src.get(pos);
    double w = atom(scope);
    if (op == u"/"_s && w == 0) {
      thrown = Error{0, u"division by zero"_s};
      js::raise();
    }
    v = op == u"*"_s ? v * w : double(js::whole_floor(v / w));
  }
  return v;
}

double sum(Captured* scope) {
  js::check_stack();
  double v = product(scope);
  while (scope->src.get(scope->pos) == u"+"_s || scope->src.get(scope->pos) == u"-"_s) {
    i64 pos = scope->pos;
    scope->pos = pos + 1;
    v += scope->src.get(pos) == u"+"_s ? product(scope) : -product(scope);
  }
  return v;
}

double evaluate(String src) {
  Captured captured[1] = {{}};
  captured->src = src;
  captured->pos = 0;

  return sum(captured);
}

String RegExp_method(RegExp* self, String value) {
  Maybe<Pattern*> value_2 = js::defined(self->pattern);
  Pattern* pattern;
  if (js::is_nullish(value_2)) {
    Pattern* value_3 = js::compile_pattern(u"\\s"_s, u"g"_s);
    js::store(self->pattern, Maybe<Pattern*>(value_3));
    pattern = value_3;
  } else {
    pattern = value_2.value();
  }
  String result = u""_s;
  int done = 0;
  self->lastIndex = 0;
  while (true) {
    {
      Maybe<Pattern*> value_3 = js::defined(self->pattern);
      Pattern* pattern_2;
      if (js::is_nullish(value_3)) {
        Pattern* value_4 = js::compile_pattern(u"\\s"_s, u"g"_s);
        js::store(self->pattern, Maybe<Pattern*>(value_4));
        pattern_2 = value_4;
      } else {
        pattern_2 = value_3.value();
      }
      i64 value_4 = js::max(self->lastIndex, 0);
      bool isFound = value_4 <= value.length() && js::search(pattern_2, value, value_4, false);
      self->lastIndex = isFound ? js::group_end(pattern_2, 0) : 0;
      bool result_2;
      if (!isFound) {
        result_2 = false;
      } else {
        Maybe<Pattern*> value_5 = js::defined(self->pattern);
        Pattern* result_3;
        if (js::is_nullish(value_5)) {
          Pattern* value_6 = js::compile_pattern(u"\\s"_s, u"g"_s);
          js::store(self->pattern, Maybe<Pattern*>(value_6));
          result_3 = value_6;
        } else {
          result_3 = value_5.value();
        }
        int end = js::group_end(result_3, 0);
        Maybe<Pattern*> value_6 = js::defined(self->pattern);
        Pattern* result_4;
        if (js::is_nullish(value_6)) {
          Pattern* value_7 = js::compile_pattern(u"\\s"_s, u"g"_s);
          js::store(self->pattern, Maybe<Pattern*>(value_7));
          result_4 = value_7;
        } else {
          result_4 = value_6.value();
        }
        if (end == js::group_start(result_4, 0)) self->lastIndex = end + 1LL;
        result_2 = true;
      }
      if (!result_2) break;
    }
    String result_2 = js::concat(result, value.part(done, js::group_start(pattern, 0)));
    done = js::group_end(pattern, 0);
    result = result_2;
    self->lastIndex = self->lastIndex;
  }
  return js::concat(result, value.part(done, value.length()));
}

void main() {
  Array<String> parts = js::read_all().trim().split(u"\n"_s);
  for (int at = 0; at < parts.length(); at++) {
    String line_ = parts.item(at);
    try {
      RegExp self[] = {RegExp{0}};
      js::display(1, evaluate(RegExp_method(self, line_)), "\n");
    } catch (js::Thrown) {
      Error result;
      if (js::is_failure) {
        int kind = js::failure_kind();
        String message = js::failure_message();
        result = kind == 1 ? Error{1, message} : kind == 2 ? Error{2, message} : kind == 3 ? Error{3, message} : kind == 4 ? Error{4, message} : Error{0, message};
      } else {
        result = thrown;
      }
      Error e = result;
      js::print(1, "error:", " ", e.tag == 0 ? e.message : e.tag == 1 ? e.message : e.tag == 2 ? e.message : e.tag == 3 ? e.message : e.message, "\n");
    }
  }
}

INLINE String Accessor_read(Error receiver) {
  Function value = receiver.tag == 0 ? Function{0} : receiver.tag == 1 ? Function{1} : receiver.tag == 2 ? Function{2} : receiver.tag == 3 ? Function{3} : Function{4};
  return value.code == 0 ? u"Error"_s : value.code == 1 ? u"TypeError"_s : value.code == 2 ? u"RangeError"_s : value.code == 3 ? u"SyntaxError"_s : u"ReferenceError"_s;
}

void start() {
  try {
    main();
    js::exit(0);
  } catch (js::Thrown) {
    if (js::is_failure) js::rethrow();
    js::print_throw_place();
    js::print(2, thrown.tag == 0 ? Accessor_read(thrown) : thrown.tag == 1 ? Accessor_read(thrown) : thrown.tag == 2 ? Accessor_read(thrown) : thrown.tag == 3 ? Accessor_read(thrown) : Accessor_read(thrown), ": ", thrown.tag == 0 ? thrown.message : thrown.tag == 1 ? thrown.message : thrown.tag == 2 ? thrown.message : thrown.tag == 3 ? thrown.message : thrown.message, "\n");
    js::exit(1);
  }
}
