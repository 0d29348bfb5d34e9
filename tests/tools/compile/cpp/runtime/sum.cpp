// A + B, as the compiler writes it.

void first() {
  Array<String> words = js::read_all().trim().split(u" "_s);
  js::display(1, js::add(js::whole_number(words[0]), js::whole_number(words[1])), "\n");
}

void second() {
  Array<String> words = js::read_all().trim().split(u" "_s);
  js::display(1, js::number(words.get(0)) + js::number(words.get(1)), "\n");
}
