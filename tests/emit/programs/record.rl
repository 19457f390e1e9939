/* Feeds each argument, such as "1abc", to the parser that its first digit names. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

%%{
  machine m;
  action odd { n++ % 2 }
  action maybe { if (n > 1) fgoto tail; }
  tail := 'z'*;
  main := ('a' when odd | 'b' when !odd | '?' @maybe | '>' @{ fexec p + n + 1; } | '!' @{ abort (); })*;
  write data;
}%%

struct parser { int cs, n; };

int main (int argc, char **argv) {
  struct parser parsers[2] = { { 0, 0 }, { 0, 0 } }, *parser;
  %% access parser->;
#define n parser->n

  errno = 0;
  for (parser = parsers; parser < parsers + 2; parser++)
    %% write init;
  for (int i = 1; i < argc; i++) {
    const char *p = argv[i] + 1, *pe = p + strlen (p);

    parser = parsers + (argv[i][0] - '1');
    %% write exec;
  }
  return errno;
}
