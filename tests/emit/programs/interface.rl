/* Every way in which a C or C++ program meets the generated code. */
#include <stdio.h>
#include <string.h>

struct token { unsigned type : 9; };
struct parser { int cs, top, stack[8], act; const struct token *at, *ts, *te; };

%%{
  machine tokens;
  alphtype unsigned short;
  access parser->;
  variable p parser->at;
  variable pe end;
  getkey fpc->type;
  prepush { printf ("push %d\n", parser->top); }
  postpop { printf ("pop %d\n", parser->top); }
  export OPEN = 300;
  export CLOSE = ')';
  inner := |* CLOSE => { fret; }; 'x'+ => { printf ("%d x\n", (int) (parser->te - parser->ts)); }; *|;
  main := (OPEN @{ printf ("%d\n", fc); fcall inner; })* last: 'z' @{ fnext last; };
  write exports;
  write data;
}%%

static void tokens (void) {
  static const struct token input[] = { { tokens_ex_OPEN }, { 'x' }, { 'x' }, { tokens_ex_CLOSE }, { 'z' } };
  const struct token *end = input + 5, *eof = end;
  struct parser state, *parser = &state;

  parser->at = input;
  %% write init;
  %% write exec;
  printf ("%d %d %d %d %d %d %d\n", state.cs, tokens_start, tokens_first_final, tokens_error,
          tokens_en_inner, tokens_en_main, tokens_en_main_last);
}

static void no_end (void) {
  const char *p = "aab";
  int cs = %%{ machine no_end; main := 'a'* 'b' 0 @{ fbreak; }; write start; }%%;
  const int m_error = 0, error = 0, first_final = 0, en_main = 0;

  %% write data noprefix noerror nofinal noentry;
  %% write init nocs;
  %% write exec noend;
  printf ("%d %d %d %d\n", cs, start + m_error + error + first_final + en_main,
          %%{ write first_final; }%%, %%{ write error; }%%);
}

static void no_error_state (void) {
  const char *p = "a", *pe = p + 1;
  int cs;

  %%{ machine total; main := any*; write data; write init; write exec; }%%
  printf ("%d %d\n", cs, total_error);
}

static void single_code (void) {
  const char *p = "abcd!e", *pe = p + strlen (p);
  int cs;

  %%{
    machine single;
    action count {
      static int n;
      if (fc == 'b') goto quiet;
      printf ("%d at line %d\n", ++n, __LINE__);
    quiet:;
    }
    main := 'abcd' $count '!' @{ goto _out; } 'e';
    write data; write init; write exec;
  }%%
  printf ("%s at %s:%d\n", p, __FILE__, __LINE__);
}

int main (void) {
  tokens (); no_end (); no_error_state (); single_code ();
  return 0;
}
