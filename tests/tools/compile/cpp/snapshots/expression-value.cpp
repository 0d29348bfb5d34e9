struct Captured {
  i64 pos;
  Function sum;
  String src;
  Function atom;
  Function product;
};

struct Error {
  int tag;
  String message;
};

struct RegExp {
  i64 lastIndex;
  Maybe<Pattern*> pattern = js::absent;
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
    double inner = sum((Captured*)scope->sum.scope);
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
  double v = atom((Captured*)scope->atom.scope);
  while (scope->src.get(scope->pos) == u"*"_s || scope->src.get(scope->pos) == u"/"_s) {
    i64 pos = scope->pos;
    scope->pos = pos + 1;
    Maybe<String> op = scope->src.get(pos);
    double w = atom((Captured*)scope->atom.scope);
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
  double v = product((Captured*)scope->product.scope);
  while (scope->src.get(scope->pos) == u"+"_s || scope->src.get(scope->pos) == u"-"_s) {
    i64 pos = scope->pos;
    scope->pos = pos + 1;
    v += scope->src.get(pos) == u"+"_s ? product((Captured*)scope->product.scope) : -product((Captured*)scope->product.scope);
  }
  return v;
}

double evaluate(String src) {
  Captured* captured = js::make(Captured{});
  js::store(captured->src, src);
  js::store(captured->atom, Function{5, captured});
  js::store(captured->product, Function{6, captured});
  js::store(captured->sum, Function{7, captured});
  captured->pos = 0;

  return sum((Captured*)captured->sum.scope);
}
D RegExp_method(RegExp*a,D b){Kf c=Qg d Lg(c)){Pc e=Rg(e));d=e Wc d=c.Of Re u""_s Oa g O Mg O Ka(Y){{Kf e=Qg h Lg(e)){
Pc i=Rg(i));h=i Wc h=e.Of G i=V max Sc lastIndex,0);F j=i<=b.Dc&&V search(h,b,i,Pa);W lastIndex=j?Fh(h,0):0;F k E!j){k=Pa Wc Kf l=Qg m Lg(l)){Pc n=Rg(n));m=n Wc m=l.Of C o=Fh(m,0);Kf n=Qg p Lg(n)){Pc q=Rg(q));p=q Wc p=n.Of Aa o==V Ug(p,0))Mg=o+1LL;k=Y Lc!k)break;}D k=Qh(g,V Ug(d,0)));g=Fh(d,0);f=k;Mg=Mg Qb Qh(g,b.Sf);}

void main() {
  Array<String> parts = js::read_all().trim().split(u"\n"_s);
  for (int at = 0; at < parts.length(); at++) {
    String line_ = parts.item(at);
    try {
      js::display(1, evaluate(RegExp_method(js::make(RegExp{0}), line_)), "\n");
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
Ca D Accessor_read(Yh;}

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
