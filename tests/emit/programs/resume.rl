/* Leaves the machine inside an action, and comes back to that place in a later call. */
#include <stdio.h>
#include <string.h>

%%{
  machine m;
  action ready { p != 0 }
  action wait {
    if (p + 1 == pe) { is_waiting = 1; return; }
    if (0) { resume: p--; }
    putchar ('!');
  }
  main := ('a'+ 'b' @wait 'c' when ready)+;
  write data;
}%%

static int cs = %%{ write start; }%%, is_waiting;

static void feed (const char *p) {
  const char *pe = p + strlen (p);

  if (is_waiting) { is_waiting = 0; goto resume; }
  %% write exec;
}

int main (void) {
  feed ("aab"); feed ("cabcab"); feed ("c");
  printf ("%d\n", cs >= m_first_final);
  return 0;
}
