// Answers each line of the input, which names an operation and has its operands after tabs. Numbers come as text.

String describe_match(Pattern* pattern, String text, i64 from, bool sticky) {
  if (!js::search(pattern, text, from, sticky)) return u"null"_s;
  String result = u""_s;
  for (int i = 0; i < js::group_count(pattern); i++) {
    result = js::concat(
      result, js::group_name(pattern, i), js::group_start(pattern, i), u":"_s, js::group_end(pattern, i), u" "_s);
  }
  return result;
}

String answer_for_bigints(String name, BigInt a, BigInt b) {
  auto hex = [](BigInt value) { return js::bigint_in_radix(value, 16); };
  if (name == u"+"_s) return hex(a + b);
  if (name == u"-"_s) return hex(a - b);
  if (name == u"*"_s) return hex(a * b);
  if (name == u"square"_s) return hex(a * a);
  if (name == u"/"_s) return hex(js::quotient(a, b));
  if (name == u"%"_s) return hex(js::remainder(a, b));
  if (name == u"&"_s) return hex(a & b);
  if (name == u"|"_s) return hex(a | b);
  if (name == u"^"_s) return hex(a ^ b);
  if (name == u"<<"_s) return hex(a << b);
  if (name == u">>"_s) return hex(a >> b);
  if (name == u"**"_s) return hex(js::big_power(a, b));
  if (name == u"<"_s) return js::concat(a < b, a == b);
  if (name == u"asUintN"_s) return hex(js::as_uint(i64(b), a));
  if (name == u"asIntN"_s) return hex(js::as_int(i64(b), a));
  if (name == u"toDouble"_s) return js::text(js::to_double(a));
  return b == 10 ? js::text(a) : js::bigint_in_radix(a, i64(b));
}

String answer(String name, Array<String> operands) {
  String a = operands[1], b = operands[2];
  double x = js::number(a), y = js::number(b);
  if (name == u"bigint"_s) return answer_for_bigints(operands[3], js::parse_bigint(a), js::parse_bigint(b));
  if (name == u"toBigint"_s) return js::text(js::to_bigint(x));
  if (name == u"number"_s) return js::text(x);
  if (name == u"parseFloat"_s) return js::text(js::parse_float(a));
  if (name == u"parseInt"_s) return js::text(js::parse_int(a, y));
  if (name == u"radix"_s) return js::text_in_radix(x, y);
  if (name == u"toFixed"_s) return js::to_fixed(x, y);
  if (name == u"toExponential"_s) return js::to_exponential(x, y);
  if (name == u"toPrecision"_s) return js::to_precision(x, y);
  if (name == u"round"_s) return js::concat(js::floor(x), js::ceil(x), 1 / js::round(x), js::trunc(x), js::int32(x));
  if (name == u"divide"_s)
    return js::concat(js::floor_div(x, y), js::ceil_div(x, y), js::trunc_div(x, y), js::rem(x, y));
  if (name == u"case"_s) return a.to_upper_case() + a.to_lower_case();
  if (name == u"localeCompare"_s) return js::text(js::locale_compare(a, b));
  if (name == u"split"_s) return a.split(b).join(u"|"_s);
  if (name == u"splitAtBlanks"_s) return a.split_at_blanks(y).join(u"|"_s);
  if (name == u"indexOf"_s) return js::text(a.index_of(b, js::number(operands[3])));
  return describe_match(js::compile_pattern(a, b), operands[3], js::number(operands[4]), b.index_of(u"y"_s, 0) >= 0);
}

void first() {
  for (String line; (line = js::read_line()).length();) {
    auto operands = line.slice(0, -1).split(u"\t"_s);
    // A pilcrow stands for a line end.
    for (int i = 0; i < operands.length(); i++) operands.put(i, operands[i].split(u"¶"_s).join(u"\n"_s));
    try {
      js::print(1, answer(operands[0], operands));
    } catch (js::Thrown) {
      js::print(1, js::failure_message());
    }
    js::print(1, u"\n"_s);
  }
}
