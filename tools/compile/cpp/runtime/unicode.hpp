// Case and alphabetical order, for the Latin, Greek, Cyrillic and Armenian alphabets.

// The capitals from `first` to `last` have their small letters `distance` further on. At a distance of 1 they
// alternate.
struct CaseRange {
  int first, last, distance;
};
const CaseRange CASE_RANGES[] = {{65, 90, 32}, {192, 214, 32}, {216, 222, 32}, {256, 302, 1}, {306, 310, 1},
  {313, 327, 1}, {330, 374, 1}, {376, 376, -121}, {377, 381, 1}, {416, 420, 1}, {431, 431, 1}, {461, 475, 1},
  {478, 494, 1}, {504, 542, 1}, {546, 562, 1}, {902, 902, 38}, {904, 906, 37}, {908, 908, 64}, {910, 911, 63},
  {913, 929, 32}, {931, 939, 32}, {984, 1006, 1}, {1024, 1039, 80}, {1040, 1071, 32}, {1120, 1152, 1}, {1162, 1214, 1},
  {1217, 1229, 1}, {1232, 1326, 1}, {1329, 1366, 48}, {7680, 7828, 1}, {7840, 7934, 1}, {8544, 8559, 16},
  {9398, 9423, 26}, {65313, 65338, 32}};

// The capital or the small letter of `c`, where that is one letter.
INLINE int letter_in_case(int c, bool upper) {
  if (c < 128) return unsigned(c - (upper ? 'a' : 'A')) < 26 ? c ^ 32 : c;
  if (upper && (c == u'ς' || c == u'µ')) return c == u'ς' ? u'Σ' : u'Μ';
  for (auto [first, last, distance] : CASE_RANGES) {
    int capital = upper ? c - distance : c;
    if (capital >= first && capital <= last && (distance != 1 || (capital - first) % 2 == 0))
      return upper ? capital : c + distance;
  }
  return c;
}
bool has_case(int c) {
  return letter_in_case(c, true) != letter_in_case(c, false) ||
    (c > 127 && u"ßİıſ"_s.index_of(from_char_code(c), 0) >= 0);
}

String change_case(String text, bool upper) {
  text = text.flat();
  int size = text.size;
  for (int i = 0; i < text.size; i++) size += text.start[i] == (upper ? u'ß' : u'İ');
  String result = String::blank(size);
  auto* to = (char16_t*)result.start;
  for (int i = 0; i < text.size; i++) {
    int c = text.start[i];
    *to++ = letter_in_case(c, upper);
    if (!RARELY(c > 127)) continue;
    if (c == (upper ? u'ß' : u'İ')) to = (upper ? u"SS"_s : u"i\x307"_s).copy_to(to - 1);
    if (upper && (c == u'ı' || c == u'ſ')) to[-1] = c == u'ı' ? 'I' : 'S';
    bool ends_word = i && has_case(text.start[i - 1]) && !(i + 1 < text.size && has_case(text.start[i + 1]));
    if (!upper && c == u'Σ' && ends_word) to[-1] = u'ς';
  }
  return result;
}

// A character's weights in ICU's root locale, by level: its letter, its accent and its case.
int collation_weight(int c, int level) {
  int small = letter_in_case(c, false), accent = 0;
  if (level == 2) return small != c;
  // Each letter is followed by its accented forms, in their order.
  const char16_t* accented =
    u"aáàăâåäãąācćčçdďđeéèĕêěëėęēgğģiíìĭîïĩįīkķlĺľļłnńňñņoóòŏôöőõøōrŕřsśšşștťţțuúùŭûůüűũųūyýÿzźžż";
  if (small == u'ё') {
    small = u'е';
    accent = 1;
  }
  for (auto* at = accented; small > 127 && *at; at++) {
    if (*at != small) continue;
    while (at[-accent] > 127) accent++;
    small = at[-accent];
  }
  const char* order = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  const char* found = small && small < 128 ? strchr(order, small) : nullptr;
  return level ? accent : found ? found - order : 128 + small;
}
int locale_compare(String a, String b) {
  for (int level = 0; level < 3; level++) {
    for (int i = 0; i < min(a.size, b.size); i++) {
      if (a.code_at(i) == b.code_at(i)) continue;
      int gap = collation_weight(a.code_at(i), level) - collation_weight(b.code_at(i), level);
      if (gap) return gap < 0 ? -1 : 1;
    }
    if (a.size != b.size) return a.size < b.size ? -1 : 1;
  }
  return 0;
}
