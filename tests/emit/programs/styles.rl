/* One line for each way in which Ragel's styles, or its code and its chart, differ. */
#include <stdio.h>
#include <string.h>

#define BEGIN(title, input) \
  const char *p = input, *pe = p + strlen (p), *eof = pe, *data = p; \
  int cs, top = 0, stack[4] = { 0 }; \
  (void) eof; (void) top; (void) stack; \
  printf ("%s:", title);
#define END printf (" cs %d p %d\n", cs, (int) (p - data));
#define SHOW(value) printf (" %d", value)

static void stale_cs (void) {
  BEGIN ("cs in an action", "abc")
  %%{ machine stale_cs; main := 'abc' ${ SHOW (cs); SHOW (fcurs); }; write data; write init; write exec; }%%
  END
}

static void call_after_next (void) {
  BEGIN ("fcall after fnext", "ab")
  %%{
    machine call_after_next;
    other := 'x';
    inner := 'b' @{ fret; };
    main := 'a' @{ fnext other; SHOW (ftargs); fcall inner; } 'c';
    write data; write init; write exec;
  }%%
  END
}

static void next_in_to_state (void) {
  BEGIN ("fnext in a to-state action", "ax")
  %%{
    machine next_in_to_state;
    other := 'x';
    main := 'a' ('b' >~{ fnext other; });
    write data; write init; write exec;
  }%%
  END
}

static void next_in_from_state (void) {
  BEGIN ("fnext in a from-state action", "ax")
  %%{
    machine next_in_from_state;
    other := 'x';
    main := 'a' ('b' >*{ fnext other; });
    write data; write init; write exec;
  }%%
  END
}

static void next_then_break (void) {
  BEGIN ("fnext and fbreak in a to-state action", "ax")
  %%{
    machine next_then_break;
    other := 'x';
    main := 'a' ('b' >~{ fnext other; SHOW (ftargs); fbreak; });
    write data; write init; write exec;
  }%%
  END
}

static void break_at_eof (void) {
  BEGIN ("fbreak in an EOF action", "a")
  %%{ machine break_at_eof; main := 'a' %/{ fbreak; }; write data; write init; write exec; }%%
  END
}

static void host_cs (void) {
  BEGIN ("the host's write to cs", "ax")
  %%{
    machine host_cs;
    other := 'x';
    main := 'a' @{ cs = fentry (other); } 'b';
    write data; write init; write exec;
  }%%
  END
}

static void widest_edge (void) {
  BEGIN ("a condition's missing outcome", "a")
  %%{ machine widest_edge; action c { 1 } main := any when !c; write data; write init; write exec; }%%
  END
}

static void overreach (void) {
  BEGIN ("a range that ends the alphabet", "a")
  %%{ machine overreach; action c { 0 } main := [^a] | 'a' when c; write data; write init; write exec; }%%
  END
}

static void high_byte (void) {
  BEGIN ("a condition on a byte above the alphabet", "\xc3")
  %%{ machine high_byte; getkey (unsigned char) *p; action c { SHOW (1) } main := any when c; write data; write init; write exec; }%%
  END
}

int main (void) {
  stale_cs (); call_after_next (); next_in_to_state (); next_in_from_state (); break_at_eof ();
  host_cs (); widest_edge (); overreach (); high_byte (); next_then_break ();
  return 0;
}
