/* Cuts text into tokens. */
#include <stdio.h>
#include <string.h>

%%{
  machine scanner;

  name     = alpha alnum*;
  number   = digit+;
  operator = [=+*/\-];

  # The longest match wins, or else
  # the first in this list.
  main := |*
    'let'    => { show("let", ts, te); };
    name     => { show("name", ts, te); };
    number   => { show("number", ts, te); };
    operator => { show("op", ts, te); };
    space+;
  *|;
}%%

%% write data;

static void show(const char *what,
                 const char *from,
                 const char *to)
{
  int n = (int) (to - from);

  printf("%s: %.*s\n", what, n, from);
}

static int scan(const char *text)
{
  const char *p = text;
  const char *pe = p + strlen(text);
  const char *eof = pe;
  const char *ts, *te;
  int cs, act;

  %% write init;
  %% write exec;

  return cs != scanner_error;
}

int main(int argc, char **argv)
{
  return !(argc == 2 && scan(argv[1]));
}
