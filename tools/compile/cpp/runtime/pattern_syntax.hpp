// Parses a regular expression into a graph, in which each node leads to what must match after it.

struct PatternNode {
  enum Type {
    SET,
    START,
    END,
    BOUNDARY,
    GROUP,
    GROUP_END,
    CHOICE,
    JOIN,
    REPEAT,
    REPEAT_END,
    LOOK,
    BACK_REFERENCE,
    ACCEPT
  };
  Type type;
  // The modifiers i, m and s where it stands, and whether it reads backwards, as in a look-behind.
  bool ignores_case, is_multiline, dots_all, is_backward;
  bool is_negated, is_lazy;
  // `inner` and `other` are what a choice, repeat or look-around contains. An end has its start for `other`.
  PatternNode *next, *inner, *other;
  // A set holds pairs of bounds, and a back reference the groups of its name.
  Array<int> ranges;
  // A repeat has from `low` to `high` turns, and a group the number `low`.
  int low, high, first_group, end_group;
  // While matching: the turns so far, and where the last one started.
  int count, last_start;
  bool ascii[128];
  bool in_ranges(int c) {
    for (int i = 0; i < ranges.length(); i += 2) {
      if (c >= ranges.item(i) && c <= ranges.item(i + 1)) return true;
    }
    return false;
  }
  bool accepts(int c) {
    int upper = ignores_case ? letter_in_case(c, true) : c;
    return (in_ranges(c) || (ignores_case && (in_ranges(upper) || in_ranges(letter_in_case(upper, false))))) !=
      is_negated;
  }
  void add_range(int low, int high) {
    ranges.push(low);
    ranges.push(high);
  }
};

struct PatternParser {
  using Node = PatternNode;
  String source, flags;
  int line;
  bool is_unicode;
  // The name of each group, or "". Group 0 is the whole match.
  Array<String> names;
  bool has_names;
  int at, groups;
  // Each new node is a copy of it.
  Node mode;
  // It keeps them alive, so that their links need no `store`.
  Array<Node*> nodes = Array<Node*>::empty();

  [[noreturn]] void refuse(const char* reason) {
    char message[1200];
    snprintf(message, 1200, "Invalid regular expression: /%.1000s/%s: %s", c_string(source), c_string(flags), reason);
    throw_error(SYNTAX_ERROR, message, line);
  }
  int peek(int ahead = 0) { return at + ahead < source.size ? source.start[at + ahead] : -1; }
  bool eat(int c) { return peek() == c && ++at; }
  static bool is_among(int c, const char* list) { return c > 0 && c < 128 && strchr(list, c); }
  Node* node(Node::Type type, Node* other = nullptr) {
    Node fresh = mode;
    fresh.type = type;
    fresh.other = other;
    fresh.ranges = Array<int>::empty();
    Node* made = make(fresh);
    nodes.push(made);
    return made;
  }
  static Node* chain(Node* first, Node* rest) {
    Node** last = &first;
    while (*last) last = &(*last)->next;
    *last = rest;
    return first;
  }
  // Reads up to `end`, and passes over that.
  String read_name(String end, const char* reason) {
    int from = at;
    at = source.index_of(end, at) + 1;
    if (at <= from + 1 || digit_of(source.start[from]) < 10) refuse(reason);
    return source.part(from, at - 1);
  }
  // A back reference may come before its group, so the groups are found first.
  void find_groups() {
    names = {u""_s};
    for (bool in_class = false; at < source.size;) {
      int c = source.start[at++];
      at += c == '\\';
      in_class = c == '[' || (in_class && c != ']');
      if (c != '(' || in_class) continue;
      if (!eat('?')) {
        names.push(u""_s);
      } else if (eat('<') && !is_among(peek(), "=!")) {
        String name = read_name(u">"_s, "Invalid capture group name");
        for (int i = 0; i < names.length(); i++) {
          if (names.item(i) == name && source.index_of(u"|"_s, 0) < 0) refuse("Duplicate capture group name");
        }
        names.push(name);
        has_names = true;
      }
    }
    at = 0;
  }

  // Reads exactly `count` hexadecimal digits, or else none and returns -1.
  int read_hex(int count) {
    int end = at;
    double code = read_digits(source.part(0, min(at + count, source.size)), end, 16);
    if (end < at + count) return -1;
    at = end;
    return code;
  }
  // The bounds of \p{name}, for the alphabets that have a case here and the other large scripts.
  String property_bounds() {
    if (!eat('{')) refuse("Invalid property name");
    String name = read_name(u"}"_s, "Invalid property name");
    if (name == u"N"_s || name == u"Nd"_s || name == u"Number"_s) return u"09٠٩०९０９"_s;
    if (name == u"P"_s || name == u"Punctuation"_s) return u"!#%*,/:;?@[]__{{}}¡¡§§««¶·»»¿¿‐‧、〃〈】"_s;
    if (name == u"L"_s || name == u"Letter"_s || name == u"Alphabetic"_s) {
      return u"AZazªªµµººÀÖØöøˁΆΆΈϵϷҁҊՖաևאתؠيऄहกะḀᾼぁゖァヺーー一鿿가힣ＡＺａｚ"_s;
    }
    bool is_upper = name == u"Lu"_s || name == u"Uppercase_Letter"_s;
    if (!is_upper && name != u"Ll"_s && name != u"Lowercase_Letter"_s) refuse("Invalid property name");
    auto bounds = Array<char16_t>::empty();
    for (int c = 'A'; c < 8192; c++) {
      for (int i = 0; i < 2 && letter_in_case(c, !is_upper) != c; i++) bounds.push(c);
    }
    return {(char16_t*)bounds.cells(), bounds.length()};
  }
  void add_class(Node* set, int letter) {
    int kind = letter | 32, from = 0;
    String bounds = kind == 'd' ? u"09"_s
      : kind == 'w'             ? u"09AZ__az"_s
      : kind == 'p'
      ? property_bounds()
      : u"\t\r  \xa0\xa0\x1680\x1680\x2000\x200a\x2028\x2029\x202f\x202f\x205f\x205f\x3000\x3000\xfeff\xfeff"_s;
    for (int i = 0; i < bounds.size; i += 2) {
      if (letter == kind) set->add_range(bounds.start[i], bounds.start[i + 1]);
      else set->add_range(from, bounds.start[i] - 1);
      from = bounds.start[i + 1] + 1;
    }
    if (letter != kind) set->add_range(from, 0x10ffff);
  }
  int parse_unicode_escape() {
    if (is_unicode && eat('{')) {
      double code = read_digits(source, at, 16);
      return code <= 0x10ffff && eat('}') ? code : -1;
    }
    int code = read_hex(4), before = at;
    if (is_unicode && code >> 10 == 0x36 && eat('\\') && eat('u')) {
      if (int low = read_hex(4); low >> 10 == 0x37) return 0x10000 + ((code & 1023) << 10) + (low & 1023);
    }
    at = before;
    return code;
  }
  // Reads one character, or returns -1 after adding a class such as \d to `set`.
  int parse_character(Node* set, bool in_class) {
    bool is_escape = eat('\\');
    if (at == source.size) refuse(is_escape ? "\\ at end of pattern" : "Unterminated character class");
    int c = is_unicode ? source.point_at(at) : peek();
    at += 1 + (c > 0xffff);
    if (!is_escape) return c;
    if (is_among(c, is_unicode ? "dDwWsSpP" : "dDwWsS")) {
      add_class(set, c);
      return -1;
    }
    if (const char* letters = "btnvfr"; is_among(c, letters)) return strchr(letters, c) - letters + 8;
    if (int code = c == 'x' ? read_hex(2) : c == 'u' ? parse_unicode_escape() : -1; code >= 0) return code;
    if (int letter = digit_of(peek()); c == 'c' && letter < 36 && (letter > 9 || in_class))
      return source.start[at++] % 32;
    if (c == '0' && digit_of(peek()) > 9) return 0;
    if (is_unicode && !is_among(c, "^$\\.*+?()[]{}|/") && !(in_class && c == '-')) {
      refuse(c == 'u' || c == 'c' ? "Invalid Unicode escape" : c == '0' ? "Invalid decimal escape" : "Invalid escape");
    }
    if (digit_of(c) < 8) return read_digits(source.part(0, min(at + 1 + (c < '4'), source.size)), --at, 8);
    at -= c == 'c';
    return c == 'c' ? '\\' : c;
  }
  Node* parse_set() {
    Node* set = node(Node::SET);
    if (eat('.')) {
      set->is_negated = true;
      for (int end : {10, 13, 0x2028, 0x2029}) {
        if (!mode.dots_all) set->add_range(end, end);
      }
    } else if (eat('[')) {
      for (set->is_negated = eat('^'); !eat(']');) {
        int low = parse_character(set, true), high = low;
        if (peek(1) != ']' && eat('-')) {
          high = parse_character(set, true);
          if (min(low, high) < 0) {
            if (is_unicode) refuse("Invalid character class");
            set->add_range('-', '-');
            low = high = max(low, high);
          }
        }
        if (high < low) refuse("Range out of order in character class");
        set->add_range(low, high);
      }
    } else {
      int c = parse_character(set, false);
      set->add_range(c, c);
    }
    for (int c = 0; c < 128; c++) set->ascii[c] = set->accepts(c);
    return set;
  }

  Node* parse_back_reference() {
    Node* made = node(Node::BACK_REFERENCE);
    int end = at + 1;
    if (peek(1) == 'k' && (is_unicode || has_names)) {
      at += 2;
      if (!eat('<')) refuse("Invalid named reference");
      String name = read_name(u">"_s, "Invalid capture group name");
      for (int i = 0; i < names.length(); i++) {
        if (names.item(i) == name) made->ranges.push(i);
      }
      if (!made->ranges.length()) refuse("Invalid named capture referenced");
    } else if (double group = read_digits(source, end, 10); peek(1) != '0' && group < names.length()) {
      made->ranges.push(group);
      at = end;
    }
    return made->ranges.length() ? made : parse_set();
  }
  // After the opening bracket.
  Node* parse_group() {
    Node outer = mode, *made;
    bool is_behind = peek(1) == '<';
    if (peek() == '?' && is_among(peek(1 + is_behind), "=!")) {
      made = node(Node::LOOK);
      made->is_negated = peek(1 + is_behind) == '!';
      at += 2 + is_behind;
      mode.is_backward = is_behind;
      made->inner = chain(parse_choice(), node(Node::ACCEPT));
    } else if (!is_behind && eat('?')) {
      for (bool is_on = true; !eat(':');) {
        if (eat('i')) mode.ignores_case = is_on;
        else if (eat('m')) mode.is_multiline = is_on;
        else if (eat('s')) mode.dots_all = is_on;
        else if (is_on && eat('-')) is_on = false;
        else refuse("Invalid group");
      }
      made = parse_choice();
    } else {
      if (eat('?')) read_name(u">"_s, "Invalid capture group name");
      made = node(Node::GROUP);
      made->low = ++groups;
      made->next = chain(parse_choice(), node(Node::GROUP_END, made));
    }
    mode = outer;
    if (!eat(')')) refuse("Unterminated group");
    return made;
  }
  // Reads *, +, ? or {…} into `repeat`, if one stands here.
  bool parse_quantifier(Node* repeat) {
    int before = at;
    double low = peek() == '+', high = peek() == '?' ? 1 : Infinity;
    if (eat('{')) {
      high = low = read_digits(source, at, 10);
      if (eat(',')) high = peek() == '}' ? Infinity : read_digits(source, at, 10);
      if (!(low + high >= 0 && eat('}'))) at = before;
      else if (high < low) refuse("numbers out of order in {} quantifier");
    } else {
      at += is_among(peek(), "*+?");
    }
    if (at == before) return false;
    repeat->low = min(low, 1e9);
    repeat->high = min(high, 1e9);
    repeat->is_lazy = eat('?');
    return true;
  }
  Node* parse_term() {
    Node* repeat = node(Node::REPEAT);
    if (parse_quantifier(repeat) || (is_unicode && peek() == '{')) refuse("Nothing to repeat");
    if (is_unicode && is_among(peek(), "]}")) refuse("Lone quantifier brackets");
    if (eat('^')) return node(Node::START);
    if (eat('$')) return node(Node::END);
    if (peek() == '\\' && is_among(peek(1), "bB")) {
      Node* made = node(Node::BOUNDARY);
      made->is_negated = peek(1) == 'B';
      at += 2;
      return made;
    }
    repeat->first_group = groups + 1;
    Node* atom = eat('(') ? parse_group() : peek() == '\\' ? parse_back_reference() : parse_set();
    if (!parse_quantifier(repeat)) {
      if (is_unicode && peek() == '{') refuse("Incomplete quantifier");
      return atom;
    }
    repeat->end_group = groups + 1;
    repeat->inner = chain(atom, node(Node::REPEAT_END, repeat));
    return repeat;
  }
  Node* parse_choice() {
    Node *branch = nullptr, **end = &branch;
    while (at < source.size && !is_among(peek(), "|)")) {
      if (mode.is_backward) branch = chain(parse_term(), branch);
      else
        for (*end = parse_term(); *end;) end = &(*end)->next;
    }
    if (!eat('|')) return branch;
    Node *choice = node(Node::CHOICE), *join = node(Node::JOIN, choice);
    choice->inner = chain(branch, join);
    choice->other = chain(parse_choice(), join);
    return choice;
  }
  Node* parse() {
    auto has_flag = [&](String flag) { return flags.index_of(flag, 0) >= 0; };
    for (int i = 0; i < flags.size; i++) {
      if (is_among(flags.start[i], "dgimsuvy") && flags.index_of(flags.item(i), 0) == i &&
        !(has_flag(u"u"_s) && has_flag(u"v"_s)))
        continue;
      char message[200];
      snprintf(message, 200, "Invalid flags supplied to RegExp constructor '%.99s'", c_string(flags));
      throw_error(SYNTAX_ERROR, message, line);
    }
    is_unicode = has_flag(u"u"_s) || has_flag(u"v"_s);
    mode.ignores_case = has_flag(u"i"_s);
    mode.is_multiline = has_flag(u"m"_s);
    mode.dots_all = has_flag(u"s"_s);
    find_groups();
    Node* start = chain(parse_choice(), node(Node::ACCEPT));
    if (at < source.size) refuse("Unmatched ')'");
    return start;
  }
};
