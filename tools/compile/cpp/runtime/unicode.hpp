// Case, as in Unicode 17, and alphabetical order, for the Latin, Greek, Cyrillic and Armenian alphabets.

// Each three letters are the first capital of a run, its last capital and its first small letter. Where that follows
// its capital, they alternate.
const char32_t CASE_RUNS[] =
  U"ÀÖàØÞøĀĮāĲĶĳĹŇĺŊŶŋŸŸÿŹŽźƁƁɓƂƄƃƆƆɔƇƇƈ"
  U"ƉƊɖƋƋƌƎƎǝƏƏəƐƐɛƑƑƒƓƓɠƔƔɣƖƖɩƗƗɨƘƘƙƜƜɯ"
  U"ƝƝɲƟƟɵƠƤơƦƦʀƧƧƨƩƩʃƬƬƭƮƮʈƯƯưƱƲʊƳƵƴƷƷʒ"
  U"ƸƸƹƼƼƽǄǄǆǇǇǉǊǊǌǍǛǎǞǮǟǱǱǳǴǴǵǶǶƕǷǷƿǸȞǹ"
  U"ȠȠƞȢȲȣȺȺⱥȻȻȼȽȽƚȾȾⱦɁɁɂɃɃƀɄɄʉɅɅʌɆɎɇͰͲͱ"
  U"ͶͶͷͿͿϳΆΆάΈΊέΌΌόΎΏύΑΡαΣΫσϏϏϗϘϮϙϷϷϸϹϹϲ"
  U"ϺϺϻϽϿͻЀЏѐАЯаѠҀѡҊҾҋӀӀӏӁӍӂӐԮӑԱՖաႠჅⴀჇჇⴧ"
  U"ჍჍⴭᎠᏯꭰᏰᏵᏸᲉᲉᲊᲐᲺაᲽᲿჽḀẔḁẠỾạἈἏἀἘἝἐἨἯἠἸἿἰ"
  U"ὈὍὀὙὙὑὛὛὓὝὝὕὟὟὗὨὯὠᾈᾏᾀᾘᾟᾐᾨᾯᾠᾸᾹᾰᾺΆὰᾼᾼᾳ"
  U"ῈΉὲῌῌῃῘῙῐῚΊὶῨῩῠῪΎὺῬῬῥῸΌὸῺΏὼῼῼῳℲℲⅎⅠⅯⅰ"
  U"ↃↃↄⒶⓏⓐⰀⰯⰰⱠⱠⱡⱢⱢɫⱣⱣᵽⱤⱤɽⱧⱫⱨⱭⱭɑⱮⱮɱⱯⱯɐⱰⱰɒ"
  U"ⱲⱲⱳⱵⱵⱶⱾⱿȿⲀⳢⲁⳫⳭⳬⳲⳲⳳꙀꙬꙁꚀꚚꚁꜢꜮꜣꜲꝮꜳꝹꝻꝺꝽꝽᵹ"
  U"ꝾꞆꝿꞋꞋꞌꞍꞍɥꞐꞒꞑꞖꞨꞗꞪꞪɦꞫꞫɜꞬꞬɡꞭꞭɬꞮꞮɪꞰꞰʞꞱꞱʇ"
  U"ꞲꞲʝꞳꞳꭓꞴꟂꞵꟄꟄꞔꟅꟅʂꟆꟆᶎꟇꟉꟈꟋꟋɤꟌꟌꟍꟐꟐꟑꟖꟚꟗꟜꟜƛ"
  U"ꟵꟵꟶＡＺａ"
  U"𐐀𐐧𐐨𐒰𐓓𐓘𐕰𐕺𐖗𐕼𐖊𐖣𐖌𐖒𐖳𐖔𐖕𐖻"
  U"𐲀𐲲𐳀𐵐𐵥𐵰𑢠𑢿𑣀𖹀𖹟𖹠𞤀𞤡𞤢";

// The capital or the small letter of `c`, where that is one letter.
INLINE int letter_in_case(int c, bool upper) {
  if (c < 128) return unsigned(c - (upper ? 'a' : 'A')) < 26 ? c ^ 32 : c;
  if (upper && (c == u'ς' || c == u'µ')) return c == u'ς' ? u'Σ' : u'Μ';
  for (auto* run = CASE_RUNS; *run; run += 3) {
    int first = run[0], last = run[1], distance = run[2] - first, capital = upper ? c - distance : c;
    if (capital >= first && capital <= last && (distance != 1 || (capital - first) % 2 == 0))
      return upper ? capital : c + distance;
  }
  return c;
}

// The letters that the runs do not cover. After each space comes one, and then what it becomes.
const char32_t ODD_SMALLS[] = U" İi̇ ǅǆ ǈǉ ǋǌ ǲǳ ϴθ ẞß Ωω Kk Åå ";
const char32_t ODD_CAPITALS[] =
  U" µΜ ßSS ıI ŉʼN ſS ǅǄ ǈǇ ǋǊ ǰJ̌ ǲǱ ͅΙ ΐΪ́ ΰΫ́ ςΣ ϐΒ ϑΘ ϕΦ ϖΠ ϰΚ ϱΡ"
  U" ϵΕ ևԵՒ ᲀВ ᲁД ᲂО ᲃС ᲄТ ᲅТ ᲆЪ ᲇѢ ᲈꙊ ẖH̱ ẗT̈ ẘW̊ ẙY̊ ẚAʾ ẛṠ ὐΥ̓ ὒΥ̓̀ ὔΥ̓́"
  U" ὖΥ̓͂ ᾀἈΙ ᾁἉΙ ᾂἊΙ ᾃἋΙ ᾄἌΙ ᾅἍΙ ᾆἎΙ ᾇἏΙ ᾈἈΙ ᾉἉΙ ᾊἊΙ ᾋἋΙ ᾌἌΙ ᾍἍΙ ᾎἎΙ ᾏἏΙ ᾐἨΙ ᾑἩΙ ᾒἪΙ"
  U" ᾓἫΙ ᾔἬΙ ᾕἭΙ ᾖἮΙ ᾗἯΙ ᾘἨΙ ᾙἩΙ ᾚἪΙ ᾛἫΙ ᾜἬΙ ᾝἭΙ ᾞἮΙ ᾟἯΙ ᾠὨΙ ᾡὩΙ ᾢὪΙ ᾣὫΙ ᾤὬΙ ᾥὭΙ ᾦὮΙ"
  U" ᾧὯΙ ᾨὨΙ ᾩὩΙ ᾪὪΙ ᾫὫΙ ᾬὬΙ ᾭὭΙ ᾮὮΙ ᾯὯΙ ᾲᾺΙ ᾳΑΙ ᾴΆΙ ᾶΑ͂ ᾷΑ͂Ι ᾼΑΙ ιΙ ῂῊΙ ῃΗΙ ῄΉΙ ῆΗ͂"
  U" ῇΗ͂Ι ῌΗΙ ῒΪ̀ ΐΪ́ ῖΙ͂ ῗΪ͂ ῢΫ̀ ΰΫ́ ῤΡ̓ ῦΥ͂ ῧΫ͂ ῲῺΙ ῳΩΙ ῴΏΙ ῶΩ͂ ῷΩ͂Ι ῼΩΙ ﬀFF ﬁFI ﬂFL"
  U" ﬃFFI ﬄFFL ﬅST ﬆST ﬓՄՆ ﬔՄԵ ﬕՄԻ ﬖՎՆ ﬗՄԽ ";

// What `c` becomes, up to a space, if it is one of those.
const char32_t* odd_case(int c, bool upper) {
  for (auto* at = upper ? ODD_CAPITALS : ODD_SMALLS; *at; at++) {
    if (*at == ' ' && int(at[1]) == c) return at + 2;
  }
  return nullptr;
}

// Whether the next letter from `at` on, in steps of `step`, has a case. Accents and a few marks are passed over.
bool is_cased_beyond(String text, int at, int step) {
  for (at += step; at >= 0 && at < text.size; at += step) {
    int c = text.point_at(at && text.point_at(at - 1) > 0xffff ? at - 1 : at);
    if ((c >= 0x300 && c < 0x370) || c == u'’' || (c && c < 128 && strchr("'.:^`", c))) continue;
    return letter_in_case(c, true) != letter_in_case(c, false) || odd_case(c, true) || odd_case(c, false);
  }
  return false;
}

String change_case(String text, bool upper) {
  text = text.flat();
  int most = text.size;
  for (int i = 0; i < text.size; i++) most += text.start[i] > 127 ? 2 : 0;
  String result = String::blank(most);
  auto* to = (char16_t*)result.start;
  for (int i = 0; i < text.size; i++) {
    int c = text.start[i];
    if (!RARELY(c > 127)) {
      *to++ = letter_in_case(c, upper);
    } else if (i && text.point_at(i - 1) > 0xffff) {
      // The two cases of a letter have the same first surrogate.
      *to++ = 0xdc00 | (letter_in_case(text.point_at(i - 1), upper) & 1023);
    } else if (auto* odd = odd_case(c, upper)) {
      while (*odd != ' ') *to++ = *odd++;
    } else {
      bool ends_word = c == u'Σ' && !upper && is_cased_beyond(text, i, -1) && !is_cased_beyond(text, i, 1);
      *to++ = ends_word ? u'ς' : letter_in_case(c, upper);
    }
  }
  return result.part(0, to - result.start);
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
