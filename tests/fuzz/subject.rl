/* The machine that the fuzz targets read cases, recordings, escapes and logs for. It has a scanner,
 * a condition, calls, and moves that only host code can decide. */
#include <string.h>

%%{
  machine subject;

  action count { left = fc - '0'; }
  action more { left > 0 }
  action take { left--; }
  action skip { if (te < pe) { fexec te + 1; } }

  export Open = '(';

  sized := digit @count (any when more @take)* (any when !more) @{ fhold; fret; };

  main := |*
    '#' => { fcall sized; };
    Open => { if (top < 8) { fcall main; } };
    ')' => { if (top > 0) { fret; } };
    '!' => skip;
    ';' => { fbreak; };
    digit+ ('.' digit+)?;
    alpha+;
    [. ];
  *|;

  write data;
}%%

/* Each argument is one buffer of the input. */
int
main (int argc, char **argv)
{
  int cs, act, top, stack[16], left = 0;
  const char *ts, *te;

  %% write init;
  for (int i = 1; i < argc; i++)
    {
      const char *p = argv[i], *pe = p + strlen (p), *eof = i + 1 == argc ? pe : NULL;

      %% write exec;
    }
  return cs < subject_first_final;
}
