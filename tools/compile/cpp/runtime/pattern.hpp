// Parses a regular expression, and matches it by backtracking.

struct Pattern {
  enum Kind { SET, START, END, BOUNDARY, GROUP, GROUP_END, CHOICE, REPEAT, REPEAT_END, LOOK, BACK_REFERENCE, ACCEPT };
  // A set holds pairs of bounds. `inner` and `other` are what a group, choice, repeat or look-around contains.
  struct Node {
    Kind kind;
    Node *next, *inner, *other;
    Array<int> ranges;
    bool negated, lazy, behind;
    int low, high, first_group, end_group, count, last_start;
    bool ascii[128];
  };
  String source, text;
  bool global, ignore_case, multiline, dot_all;
  int at, line, groups, match_end;
  Node* start;
  Array<int> bounds;
  // The name of each group after the whole match, or "".
  Array<String> names;

  bool eat(char c) { return at < source.size && source.chars[at] == c && ++at; }
  [[noreturn]] void refuse() { stop("this regular expression is not supported", line); }
  Node* node(Kind kind) {
    Node* made = make<Node>();
    made->kind = kind, made->ranges = Array<int>::blank(0);
    return made;
  }
  static Node* append(Node* first, Node* rest) {
    Node** link = &first;
    while (*link) link = &(*link)->next;
    return *link = rest, first;
  }
  static bool is_word(int c) { return c == '_' || digit_of(c) < 36; }
  static bool ends_line(int c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }
  // Reads one character, or returns -1 after adding a class such as \d to `set`.
  int parse_character(Node* set) {
    if (at + (source.chars[at] == '\\') >= source.size) refuse();
    if (!eat('\\')) return source.chars[at++];
    int c = source.chars[at++], lower = c | 32;
    if (lower == 'd' || lower == 'w' || lower == 's') {
      for (int code = 0, from = -1; code <= 0x10000; code++) {
        bool is_member = lower == 'd' ? digit_of(code) < 10 : lower == 'w' ? is_word(code) : is_blank(code);
        bool in = code < 0x10000 && is_member == (c == lower);
        if (in && from < 0) from = code;
        if (!in && from >= 0) set->ranges.push(from, code - 1), from = -1;
      }
      return -1;
    }
    if (c == 'x' || c == 'u') {
      int end = min(at + (c == 'x' ? 2 : 4), source.size);
      double code = read_digits(source.part(0, end), at, 16);
      return at == end ? code : (refuse(), 0);
    }
    const char *letters = "0btnvfr", *found = c < 128 ? strchr(letters, c) : nullptr;
    if (!found && digit_of(c) < 36) refuse();
    return !found ? c : found == letters ? 0 : found - letters + 7;
  }
  bool in_ranges(Node* set, int c) {
    for (int i = 0; i < set->ranges.length(); i += 2) if (c >= set->ranges[i] && c <= set->ranges[i + 1]) return true;
    return false;
  }
  Node* parse_set() {
    Node* set = node(SET);
    if (eat('.')) {
      set->negated = true;
      if (!dot_all) set->ranges = {10, 10, 13, 13, 0x2028, 0x2029};
    } else if (eat('[')) {
      for (set->negated = eat('^'); !eat(']');) {
        int low = parse_character(set), high = low;
        if (low >= 0 && at + 1 < source.size && source.chars[at + 1] != ']' && eat('-')) high = parse_character(set);
        if (high < low) refuse();
        if (low >= 0) set->ranges.push(low, high);
      }
    } else if (int c = parse_character(set); c >= 0) set->ranges.push(c, c);
    for (int c = 0; c < 128; c++) {
      bool letter = ignore_case && digit_of(c) > 9 && digit_of(c) < 36;
      set->ascii[c] = (in_ranges(set, c) || (letter && in_ranges(set, c ^ 32))) != set->negated;
    }
    return set;
  }
  Node* parse_atom() {
    if (eat('^')) return node(START);
    if (eat('$')) return node(END);
    int c = source.chars[at] == '\\' && at + 1 < source.size ? source.chars[at + 1] : 0;
    if ((c | 32) == 'b' || (c > '0' && c <= '9')) {
      Node* made = node(c > '9' ? BOUNDARY : BACK_REFERENCE);
      if (c <= '9' && ignore_case) refuse();
      return made->negated = c == 'B', made->low = c - '0', at += 2, made;
    }
    if (!eat('(')) return parse_set();
    bool is_named = source.has_at(u"?<"_s, at) && !source.has_at(u"="_s, at + 2) && !source.has_at(u"!"_s, at + 2);
    Node* made = node(!is_named && eat('?') ? LOOK : GROUP);
    if (made->kind == GROUP) {
      String name = is_named ? source.slice(at + 2, source.indexOf(u">"_s, at)) : u""_s;
      if (is_named && (!name.size || names.includes(name))) refuse();
      names.push(name), at += is_named ? name.size + 3 : 0;
      Node* end = node(GROUP_END);
      made->low = end->low = groups++, end->other = made;
      made->next = append(parse_choice(), end);
    } else if (eat(':')) made->kind = CHOICE, made = append(parse_choice(), nullptr);
    else {
      made->behind = eat('<'), made->negated = eat('!');
      if (!made->negated && !eat('=')) refuse();
      int before = groups;
      made->inner = append(parse_choice(), node(ACCEPT));
      if (made->behind && groups > before) refuse();
    }
    return eat(')') ? made : (refuse(), nullptr);
  }
  Node* parse_repeat() {
    int first_group = groups, low = 0, high = 1 << 30;
    Node* atom = parse_atom();
    if (eat('+')) low = 1;
    else if (eat('?')) high = 1;
    else if (at + 1 < source.size && digit_of(source.chars[at + 1]) < 10 && eat('{')) {
      low = min(read_digits(source, at, 10), 1e9);
      if (!eat(',')) high = low;
      else if (double most = read_digits(source, at, 10); most == most) high = min(most, 1e9);
      if (!eat('}')) refuse();
    } else if (!eat('*')) return atom;
    Node *made = node(REPEAT), *end = node(REPEAT_END);
    made->low = low, made->high = high, made->lazy = eat('?');
    made->first_group = first_group, made->end_group = groups;
    end->other = made, made->inner = append(atom, end);
    return made;
  }
  // Each branch of a choice leads on to the choice's own `next`, through a node that repeats nothing.
  Node* parse_choice() {
    Node* branch = nullptr;
    while (at < source.size && source.chars[at] != '|' && source.chars[at] != ')') {
      branch = append(branch, parse_repeat());
    }
    if (!eat('|')) return branch;
    Node *made = node(CHOICE), *join = node(REPEAT_END);
    join->other = made, made->inner = append(branch, join), made->other = append(parse_choice(), join);
    return made;
  }

  INLINE bool holds(Node* set, int i) {
    if (i >= text.size) return false;
    if (ignore_case && text.chars[i] > 127) refuse();
    return text.chars[i] < 128 ? set->ascii[text.chars[i]] : in_ranges(set, text.chars[i]) != set->negated;
  }
  bool repeat(Node* loop, int count, int i) {
    int old_count = loop->count, old_start = loop->last_start;
    if (loop->lazy && count >= loop->low && match(loop->next, i)) return true;
    if (count < loop->high) {
      auto saved = loop->first_group < loop->end_group ? bounds.slice() : bounds;
      bounds.fill(-1, 2 * loop->first_group, 2 * loop->end_group);
      loop->count = count + 1, loop->last_start = i;
      if (match(loop->inner, i)) return true;
      bounds = saved, loop->count = old_count, loop->last_start = old_start;
    }
    return !loop->lazy && count >= loop->low && match(loop->next, i);
  }
  // Sets a number for the rest of the match, and restores it if that fails.
  template <class Get> bool match_with(Get place, int value, Node* rest, int i) {
    int old = place();
    place() = value;
    return match(rest, i) || (place() = old, false);
  }
  bool match(Node* n, int i) {
    check_stack(line);
    for (;; n = n->next) switch (n->kind) {
      case SET: if (holds(n, i++)) break; else return false;
      case START: if (!i || (multiline && ends_line(text.chars[i - 1]))) break; else return false;
      case END: if (i == text.size || (multiline && ends_line(text.chars[i]))) break; else return false;
      case BOUNDARY:
        if (((i && is_word(text.chars[i - 1])) != (i < text.size && is_word(text.chars[i]))) == n->negated) {
          return false;
        }
        break;
      case GROUP: return match_with([&]() -> int& { return n->last_start; }, i, n->next, i);
      case GROUP_END: {
        int from = bounds[2 * n->low], to = bounds[2 * n->low + 1];
        bounds.set(2 * n->low, n->other->last_start), bounds.set(2 * n->low + 1, i);
        return match(n->next, i) || (bounds.set(2 * n->low, from), bounds.set(2 * n->low + 1, to), false);
      }
      case CHOICE: return match(n->inner, i) || match(n->other, i);
      case REPEAT: {
        if (n->lazy || n->inner->kind != SET || n->inner->next->other != n) return repeat(n, 0, i);
        int count = 0;
        while (count < n->high && holds(n->inner, i + count)) count++;
        for (; count >= n->low; count--) if (match(n->next, i + count)) return true;
        return false;
      }
      case REPEAT_END: {
        Node* loop = n->other;
        if (loop->kind == CHOICE) return match(loop->next, i);
        return (i > loop->last_start || loop->count <= loop->low) && repeat(loop, loop->count, i);
      }
      case LOOK: {
        int outer_end = match_end;
        auto saved = bounds.slice();
        bool found = false;
        for (int from = i; !found && from >= (n->behind ? 0 : i); from--) {
          match_end = n->behind ? i : -1, found = match(n->inner, from);
        }
        match_end = outer_end;
        if (found != n->negated && match(n->next, i)) return true;
        return bounds = saved, false;
      }
      case BACK_REFERENCE: {
        if (n->low >= groups) refuse();
        String seen = text.substring(bounds[2 * n->low], bounds[2 * n->low + 1]);
        if (!text.has_at(seen, i)) return false;
        i += seen.size;
        break;
      }
      case ACCEPT: return (match_end < 0 || match_end == i) && (match_end = i, true);
    }
  }
  // Finds the first match from `from` on, and leaves where each group starts and ends in `bounds`.
  bool search(String subject, int from) {
    text = subject, match_end = -1;
    bounds.fill(-1);
    for (; from <= text.size; from++) {
      if (start->kind == SET && !holds(start, from)) continue;
      if (match(start, from)) return bounds.set(0, from), bounds.set(1, match_end), true;
    }
    return false;
  }
};
