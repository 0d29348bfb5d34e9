// RegExp, splitting and replacing.

// The patterns that were last used.
Pattern* patterns[64];

struct RegExp {
  struct Body { Pattern* pattern; i64 last_index; };
  Body* body;
  bool operator==(RegExp other) const { return body == other.body; }
  bool operator!=(RegExp other) const { return !(*this == other); }
  static RegExp create(String source, String flags = u""_s, HERE) {
    Pattern*& cached = patterns[(hash_of(source) + line) % 64];
    Pattern fresh = {source, {}, flags.includes(u"g"_s), flags.includes(u"i"_s), flags.includes(u"m"_s),
      flags.includes(u"s"_s), 0, line, 1};
    if (flags.size != fresh.global + fresh.ignore_case + fresh.multiline + fresh.dot_all) fresh.refuse();
    if (!cached || cached->source != source || memcmp(&cached->global, &fresh.global, 4)) {
      fresh.names = Array<String>::blank(0);
      fresh.start = fresh.parse_choice();
      fresh.start = Pattern::append(fresh.start, fresh.node(Pattern::ACCEPT));
      if (fresh.at < source.size) fresh.refuse();
      fresh.bounds = Array<int>::filled(2 * fresh.groups, -1);
      cached = make(fresh);
    }
    return {make(Body{cached, 0})};
  }
  bool global() const { return body->pattern->global; }
  Array<String> group_names() const { return body->pattern->names; }
  i64 lastIndex() const { return body->last_index; }
  void set_lastIndex(i64 index) const { body->last_index = max(index, 0LL); }
  bool search(String text, i64 from) const { return from <= text.size && body->pattern->search(text, from); }
  // These four describe the last match.
  int group_count() const { return body->pattern->groups; }
  int match_start() const { return body->pattern->bounds[0]; }
  int match_end() const { return body->pattern->bounds[1]; }
  Maybe<String> group(int i, HERE) const {
    Pattern& pattern = *body->pattern;
    if (i >= pattern.groups) stop("a replacing function takes more than the groups here; use matchAll", line);
    if (pattern.bounds[2 * i] < 0) return undefined;
    return pattern.text.part(pattern.bounds[2 * i], pattern.bounds[2 * i + 1]);
  }
  bool test(String text) const {
    bool found = search(text, global() ? body->last_index : 0);
    if (global()) body->last_index = found ? match_end() : 0;
    return found;
  }
};

Array<String> split(String text, RegExp separator, HERE) {
  auto parts = Array<String>::blank(0);
  if (!text.size && separator.search(text, 0)) return parts;
  int from = 0;
  for (int at = 0; at < text.size && separator.search(text, at) && separator.match_start() < text.size;) {
    if (separator.match_end() == from) { at++; continue; }
    parts.push(text.part(from, separator.match_start()));
    for (int i = 1; i < separator.group_count(); i++) parts.push(must(separator.group(i), line));
    at = from = separator.match_end();
  }
  return parts.plus(text.part(from, text.size));
}

using Names = Array<String>;
// Adds a replacement, in which $& and its kin stand for parts of the text. `group` gives each by its number.
template <class F> void substitute(Builder& into, String with, String text, int from, int to, Names names, F group) {
  int groups = names.length() + 1;
  bool has_names = names.some([](String name) { return name.size; });
  for (int i = 0; i < with.size; i++) {
    int c = with.chars[i] == '$' && i + 1 < with.size ? with.chars[i + 1] : 0, index = digit_of(c) < 10 ? c - '0' : 99;
    int longer = i + 2 < with.size && digit_of(with.chars[i + 2]) < 10 ? 10 * index + with.chars[i + 2] - '0' : 0;
    if (longer && longer < groups) index = longer, i++;
    if (index && index < groups) into.add(group(index)), i++;
    else if (int end; c == '<' && has_names && (end = with.indexOf(u">"_s, i)) > 0) {
      if (int at = end > i + 2 ? names.indexOf(with.part(i + 2, end)) : -1; at >= 0) into.add(group(at + 1));
      i = end;
    } else if (c == '&' || c == '`' || c == '\'') {
      into.add(c == '&' ? text.part(from, to) : c == '`' ? text.part(0, from) : text.slice(to)), i++;
    }
    else into.add(with.part(i, i + 1)), i += c == '$';
  }
}
// Replaces the first match, or all. `add` is given where each starts and ends, and adds what takes its place.
template <class F> String replace_each(String text, String wanted, bool all, int, F add) {
  Builder result;
  int done = 0;
  for (int at = text.indexOf(wanted); at >= 0;) {
    result.add(text.part(done, at));
    add(result, at, done = at + wanted.size);
    at = all && at < text.size ? text.indexOf(wanted, at + max(wanted.size, 1)) : -1;
  }
  result.add(text.part(done, text.size));
  return result.text();
}
template <class F> String replace_each(String text, RegExp wanted, bool all, int line, F add) {
  if (all && !wanted.global()) stop("replaceAll must be called with a global RegExp", line);
  if (wanted.global()) wanted.set_lastIndex(0);
  Builder result;
  int done = 0;
  for (int at = 0; wanted.search(text, at);) {
    int from = wanted.match_start();
    result.add(text.part(done, from));
    add(result, from, done = wanted.match_end());
    at = wanted.global() ? done + (done == from) : text.size + 1;
  }
  result.add(text.part(done, text.size));
  return result.text();
}
String replace(String text, String wanted, String with, bool all) {
  return replace_each(text, wanted, all, 0, [&](Builder& result, int from, int to) {
    substitute(result, with, text, from, to, Names::blank(0), [](int) { return u""_s; });
  });
}
String replace(String text, RegExp wanted, String with, bool all, HERE) {
  return replace_each(text, wanted, all, line, [&](Builder& result, int from, int to) {
    substitute(result, with, text, from, to, wanted.group_names(), [&](int i) { return wanted.group(i).value; });
  });
}
template <class T, class F> String replace_by(String text, T wanted, F replacer, bool all, HERE) {
  return replace_each(text, wanted, all, line, [&](Builder& result, int from, int to) {
    result.add(replacer(text.part(from, to), from));
  });
}
