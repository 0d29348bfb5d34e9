struct evaluate_scope {
  String src;
  i64 pos;
};

struct Error {
  String name;
  String message;
};

Error thrown;

INLINE Error new_Error(String message) {
  Error self{};
  self.name = u"Error"_s;
  self.message = message;
  return self;
}

INLINE String Error_toString(Error self) {
  return js::truthy(self.message) ? js::concat(self.name, u": "_s, self.message) : self.name;
}

INLINE bool isDigit(evaluate_scope* outer, Maybe<String> c) {
  return c >= u"0"_s && c <= u"9"_s;
}

// Num and Num32 are integers. If a number that was taken to be whole is not, it starts over with doubles.
template <class Num, class Num32> struct Program {
  static Num atom(evaluate_scope* outer) {
    if (outer->src.get(outer->pos) == u"("_s) {
      outer->pos++;
      const Num inner = sum(outer);
      if (outer->src.get(outer->pos++) != u")"_s) {
        const Error value = new_Error(u"missing bracket"_s);
        thrown = value;
        js::raise(Error_toString(value));
      }
      return inner;
    }
    const i64 start = outer->pos;
    while (outer->pos < outer->src.length() && isDigit(outer, outer->src.get(outer->pos))) {
      outer->pos++;
    }
    if (start == outer->pos) {
      const Error value = new_Error(js::concat(u"number expected at "_s, outer->pos));
      thrown = value;
      js::raise(Error_toString(value));
    }
    return js::parseInt<Num>(outer->src.substring(start, outer->pos));
  }

  static Num product(evaluate_scope* outer) {
    Num v = atom(outer);
    while (outer->src.get(outer->pos) == u"*"_s || outer->src.get(outer->pos) == u"/"_s) {
      const Maybe<String> op = outer->src.get(outer->pos++);
      const Num w = atom(outer);
      if (op == u"/"_s && w == 0) {
        const Error value = new_Error(u"division by zero"_s);
        thrown = value;
        js::raise(Error_toString(value));
      }
      v = op == u"*"_s ? js::mul<Num>(v, w) : js::floor_div<Num>(v, w);
    }
    return v;
  }

  static Num sum(evaluate_scope* outer) {
    js::check_stack();
    Num v = product(outer);
    while (outer->src.get(outer->pos) == u"+"_s || outer->src.get(outer->pos) == u"-"_s) {
      v = js::exact<Num>(v + (outer->src.get(outer->pos++) == u"+"_s ? product(outer) : -product(outer)));
    }
    return v;
  }

  static Num evaluate(String src) {
    evaluate_scope* scope = js::make<evaluate_scope>();
    scope->src = src;
    scope->pos = 0;

    return sum(scope);
  }

  static void start() {
    for (String line : js::read_all().trim().split(u"\n"_s)) {
      try {
        js::log(evaluate(js::replace(line, js::RegExp::create(u"\\s"_s, u"g"_s), u""_s, false)));
      } catch (js::Thrown&) {
        const Error e = thrown;
        js::log(u"error:"_s, e.message);
      }
    }
  }
};
