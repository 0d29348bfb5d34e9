// Matches a regular expression by backtracking.

struct Pattern {
  using Node = PatternNode;
  String source, flags;
  bool is_unicode;
  Array<String> names;
  Node* start;
  Array<Node*> nodes;
  // Where each group starts and ends, or -1.
  Array<int> bounds;
  String subject;
  // Whether a match can start with each ASCII character.
  bool openers[128];

  // Adds to `openers`, and says whether every match from `node` on reads a character first.
  bool find_openers(Node* node) {
    switch (node->type) {
      case Node::SET:
        for (int c = 0; c < 128; c++) openers[c] |= node->ascii[c];
        return true;
      case Node::CHOICE:
        return find_openers(node->inner) && find_openers(node->other);
      case Node::REPEAT:
        return find_openers(node->inner) && (node->low || find_openers(node->next));
      case Node::GROUP:
      case Node::BOUNDARY:
      case Node::START:
      case Node::LOOK:
        return find_openers(node->next);
      default:
        return false;
    }
  }
  INLINE int unit(int i) { return unsigned(i) < unsigned(subject.size) ? subject.start[i] : -1; }
  INLINE bool is_word(int i) { return unit(i) == '_' || digit_of(unit(i)) < 36; }
  INLINE bool ends_line(int i) { return unit(i) == '\n' || unit(i) == '\r' || unit(i) >> 1 == 0x1014; }
  INLINE bool splits_pair(int i) { return is_unicode && unit(i - 1) >> 10 == 0x36 && unit(i) >> 10 == 0x37; }
  // Moves `i` past a character of the set, if there is one.
  INLINE bool take(Node* set, int& i) {
    int step = set->is_backward ? -1 : 1, c = unit(i - set->is_backward);
    if (RARELY(c > 127) && splits_pair(i + step)) {
      c = subject.point_at(i + step - 1);
      step *= 2;
    }
    if (!(c > 127 ? set->accepts(c) : c >= 0 && set->ascii[c])) return false;
    i += step;
    return true;
  }
  // A repeat of one set needs no recursion.
  bool repeat_set(Node* loop, int i) {
    int count = 0, step = loop->is_backward ? -1 : 1;
    while (count < (loop->is_lazy ? loop->low : loop->high) && take(loop->inner, i)) count++;
    while (count >= loop->low) {
      if (match(loop->next, i)) return true;
      if (loop->is_lazy) {
        if (count++ == loop->high || !take(loop->inner, i)) break;
      } else {
        count--;
        i -= splits_pair(i - step) ? 2 * step : step;
      }
    }
    return false;
  }
  NOINLINE bool repeat(Node* loop, int count, int i) {
    if (loop->is_lazy && count >= loop->low && match(loop->next, i)) return true;
    if (count < loop->high) {
      int old_count = loop->count, old_start = loop->last_start, from = 2 * loop->first_group, to = 2 * loop->end_group;
      int saved[to - from + 1];
      for (int k = from; k < to; k++) saved[k - from] = bounds.item(k);
      bounds.fill(-1, from, to);
      loop->count = count + 1;
      loop->last_start = i;
      if (match(loop->inner, i)) return true;
      for (int k = from; k < to; k++) bounds.put(k, saved[k - from]);
      loop->count = old_count;
      loop->last_start = old_start;
    }
    return !loop->is_lazy && count >= loop->low && match(loop->next, i);
  }
  NOINLINE bool look(Node* node, int i) {
    auto saved = bounds.slice(0, bounds.length());
    if (match(node->inner, i) != node->is_negated && match(node->next, i)) return true;
    bounds.move(0, saved, 0, saved.length());
    return false;
  }
  NOINLINE bool refer_back(Node* node, int i) {
    int from = 0, size = 0;
    for (int k = 0; k < node->ranges.length() && !size; k++) {
      from = bounds.item(2 * node->ranges.item(k));
      size = bounds.item(2 * node->ranges.item(k) + 1) - from;
    }
    if (node->is_backward) i -= size;
    for (int k = 0; k < size; k++) {
      int a = unit(from + k), b = unit(i + k);
      if (a != b && !(node->ignores_case && letter_in_case(a, true) == letter_in_case(b, true))) return false;
    }
    return match(node->next, node->is_backward ? i : i + size);
  }
  bool match(Node* node, int i) {
    check_stack(0);
    for (bool holds = true; holds; node = node->next) {
      Node* other = node->other;
      switch (node->type) {
        case Node::SET:
          holds = take(node, i);
          break;
        case Node::START:
          holds = !i || (node->is_multiline && ends_line(i - 1));
          break;
        case Node::END:
          holds = i == subject.size || (node->is_multiline && ends_line(i));
          break;
        case Node::BOUNDARY:
          holds = (is_word(i - 1) != is_word(i)) != node->is_negated;
          break;
        case Node::GROUP: {
          int old = node->last_start;
          node->last_start = i;
          if (match(node->next, i)) return true;
          node->last_start = old;
          return false;
        }
        case Node::GROUP_END: {
          int at = 2 * other->low, from = bounds.item(at), to = bounds.item(at + 1);
          bounds.put(at, min(other->last_start, i));
          bounds.put(at + 1, max(other->last_start, i));
          if (match(node->next, i)) return true;
          bounds.put(at, from);
          bounds.put(at + 1, to);
          return false;
        }
        case Node::CHOICE:
          return match(node->inner, i) || match(other, i);
        case Node::JOIN:
          node = other;
          break;
        case Node::REPEAT:
          return node->inner->type == Node::SET && node->inner->next->other == node ? repeat_set(node, i)
                                                                                    : repeat(node, 0, i);
        case Node::REPEAT_END:
          return (i != other->last_start || other->count <= other->low) && repeat(other, other->count, i);
        case Node::LOOK:
          return look(node, i);
        case Node::BACK_REFERENCE:
          return refer_back(node, i);
        case Node::ACCEPT:
          bounds.put(1, i);
          return true;
      }
    }
    return false;
  }
};

// The patterns that were compiled last, by a hash of their source, since a literal in a loop asks again and again.
Pattern* patterns[64];

Pattern* compile_pattern(String source, String flags, HERE) {
  Pattern*& pattern = patterns[(hash_of(source) + hash_of(flags)) * 0x9e3779b97f4a7c15 >> 58];
  if (pattern && pattern->source == source && pattern->flags == flags) return pattern;
  PatternParser parser = {source.flat(), flags.flat(), line};
  PatternNode* start = parser.parse();
  pattern = make(Pattern{
    source, flags, parser.is_unicode, parser.names, start, parser.nodes, Array<int>::blank(2 * parser.names.length())});
  if (!pattern->find_openers(start)) memset(pattern->openers, true, 128);
  return pattern;
}

// Finds the first match from `from` on, or only at `from` if it is `sticky`.
bool search(Pattern* pattern, String text, i64 from, bool sticky) {
  store(pattern->subject, text = text.flat());
  pattern->bounds.fill(-1, 0, pattern->bounds.length());
  if (from < 0 || from > text.size) return false;
  bool is_anchored = pattern->start->type == PatternNode::START && !pattern->start->is_multiline;
  for (int at = from - pattern->splits_pair(from), last = sticky || is_anchored ? at : text.size; at <= last; at++) {
    if (at < text.size && (text.start[at] < 128 ? !pattern->openers[text.start[at]] : pattern->splits_pair(at)))
      continue;
    if (!pattern->match(pattern->start, at)) continue;
    pattern->bounds.put(0, at);
    return true;
  }
  return false;
}

// With the whole match, which is group 0.
int group_count(Pattern* pattern) { return pattern->names.length(); }
String group_name(Pattern* pattern, i64 group) { return pattern->names.item(group); }
int group_start(Pattern* pattern, i64 group) { return pattern->bounds.item(2 * group); }
int group_end(Pattern* pattern, i64 group) { return pattern->bounds.item(2 * group + 1); }
