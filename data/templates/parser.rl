/* Reads lines such as "width=80". */
#include <stdio.h>
#include <string.h>

%%{
  machine parser;

  action mark  { mark = p; }
  action name  { show("name", mark, p); }
  action value { show("value", mark, p); }

  name    = (alpha alnum*) >mark %name;
  value   = digit+ >mark %value;
  setting = name '=' value '\n';

  main := setting+;
}%%

%% write data;

static void show(const char *what,
                 const char *from,
                 const char *to)
{
  int n = (int) (to - from);

  printf("%s: %.*s\n", what, n, from);
}

static int parse(const char *text)
{
  const char *p = text;
  const char *pe = p + strlen(text);
  const char *mark = p;
  int cs;

  %% write init;
  %% write exec;

  return cs >= parser_first_final;
}

int main(int argc, char **argv)
{
  return !(argc == 2 && parse(argv[1]));
}
