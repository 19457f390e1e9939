/* Actions whose macros hold what cannot be written twice, or jump. It is C89 and C++98. */
#include <stdio.h>
#include <string.h>

#include "macros.h"

#define BEGIN(input) \
  const char *data = input, *p = data, *pe = p + strlen (p), *eof = pe, *ts = 0, *te = 0; \
  int cs, act = 0, turn = 0; \
  (void) eof; (void) ts; (void) te; (void) act; (void) turn;
#define END(title) printf (" %s: cs %d p %d\n", title, cs, (int) (p - data));
#define SHOW(value) printf (" %d", value)

%%{
  machine statics;
  action count { COUNT () }
  action other { SHOW (0); }
  main := ('a' @count [x-z]* | 'b' @count @other 'c' | 'c' @other @count 'a' | 'd' @count 'e')*
          $~count $*count $/count;
  write data;
}%%
static void statics (const char *input) {
  BEGIN (input)
  %%{ write init; write exec; }%%
  END ("statics")
}

%%{
  machine breaks;
  action stop { if (fc == 'b') BREAK; if (fc == 'c') CONTINUE; SHOW (1); }
  main := 'a' ([a-c] @stop @{ SHOW (2); } | 'd' ([a-c] >~stop >~{ SHOW (3); }))* %/{ BREAK; } %/{ SHOW (4); };
  write data;
}%%
static void breaks (const char *input) {
  BEGIN (input)
  %% write init;
  while (turn++ == 0) {
    %% write exec;
    SHOW (5);
  }
  END ("break and continue")
}

%%{
  machine tokens;
  main := |* 'a' => { BREAK; }; [ab] [ab] => { COUNT () BREAK; }; [ab]+ 'c' => { COUNT () }; ' '; *|;
  write data;
}%%
static void tokens (const char *input) {
  BEGIN (input)
  %% write init;
  while (turn++ == 0) {
    %% write exec;
    SHOW (5);
  }
  END ("break in a pattern's action")
}

%%{
  machine labels;
  main := ('o' @{ JUMP (_out); } | 'e' @{ JUMP (_test_eof); } | 'n' @{ fnext main; } 'n'
           | 'a' @{ cs = fentry (main); JUMP (_again); } 'a'
           | 'r' @{ cs = fentry (main); p++; JUMP (_resume); } 'r')*;
  write data;
}%%
static void labels (const char *input) {
  BEGIN (input)
  %%{ write init; write exec; }%%
  END ("Ragel's labels")
}

%%{ machine own_label; main := any* ${ if (fc == 'b') JUMP (_out); }; write data; }%%
static void own_label (void) {
  BEGIN ("abc")
  %%{ write init; write exec; }%%
  SHOW (1);
  LABEL (_out)
  END ("a label that Ragel leaves free")
}

%%{
  machine across;
  action leap { JUMP (inside); }
  action land { SHOW (1); LABEL (inside) SHOW (2); }
  main := ('a' @leap @{ SHOW (3); } 'x' | 'b' @land @{ SHOW (4); } [xy])*;
  write data;
}%%
static void across (void) {
  BEGIN ("bxaxay")
  %%{ write init; write exec; }%%
  END ("a goto between actions")
}

int main (void) {
  statics ("abccadea"); statics ("b");
  breaks ("aaba"); breaks ("aaca"); breaks ("ada"); breaks ("a");
  tokens ("aa ab aba abc"); tokens ("aba");
  labels ("anoa"); labels ("area");
  own_label (); across ();
  return 0;
}
