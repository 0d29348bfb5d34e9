// Echoes its input with a random number and the time, and starts over at a line that is no whole number.

void echo(bool guesses) {
  js::print(1, js::concat(js::random(), u" "_s, js::uptime(), u"\n"_s));
  js::print(2, u"whole\n"_s);
  js::print(2, guesses ? u"lost"_s : u"kept\n"_s);
  js::flush();
  double sum = js::random() + js::uptime();
  js::print(1, js::concat(sum, u" "_s));
  for (String line; (line = js::read_line()).length();) {
    if (guesses) js::whole_number(line);
    js::print(1, line);
  }
  js::print(1, sum);
}

void first() { echo(true); }
void second() { echo(false); }
