/* The machine runs in a function that may not use SSE2, as in an interrupt handler. */
#include <stdio.h>
#include <string.h>

%%{
  machine m;
  main := ([^;]* ';' @{ n++; })*;
  write data noerror nofinal noentry;
}%%

__attribute__ ((target ("general-regs-only"))) static int count (const char *p)
{
  const char *pe = p + strlen (p);
  int cs, n = 0;

  %% write init;
  %% write exec;
  return n;
}

int main (void)
{
  printf ("%d\n", count ("a field that is longer than any vector register;b;c"));
  return 0;
}
