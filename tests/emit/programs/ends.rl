/* p and pe of the types that Ragel's code allows, in C89 and C++98. */
#include <stdio.h>
#include <string.h>

#define TEXT "one \"a string that is long enough to be passed over with vectors, even wide ones\" two"
#define SHOW printf ("%d %d\n", cs, n)

%%{
  machine common;
  action word { n++; }
  main := ([a-z]+ %word | '"' [^"]* '"' %word | ' '+)**;
}%%

static void array (void) {
  static const struct { char start[sizeof TEXT], end[1]; } text = { TEXT, "" };
  const char *p = text.start;
  int cs, n = 0;

  %%{ machine array; include common; variable pe text.end; variable eof text.end; }%%
  %%{ write data; write init; write exec; }%%
  SHOW;
}

static void others (void) {
  static unsigned char text[] = TEXT;
  unsigned char *volatile p = text;
  const void *const pe = text + sizeof text - 1, *eof = pe;
  int cs, n = 0;

  %%{ machine others; include common; write data; write init; write exec; }%%
  SHOW;
}

static void wide (void) {
  static const unsigned int text[] = { 97, 4000000000u, 955 };
  const unsigned int *p = text, *pe = p + 3;
  int cs, n = 0;

  %%{ machine wide; alphtype unsigned int; main := 'a' 4000000000 (^(0..255)) @{ n++; }; }%%
  %%{ write data; write init; write exec; }%%
  SHOW;
}

#ifdef __cplusplus
struct Terminator {};

class Cursor {
  Cursor (const Cursor &);
  void operator& () const;

public:
  const char *at;
  explicit Cursor (const char *text) : at (text) {}
  char operator* () const { return *at; }
  Cursor &operator++ () { at++; return *this; }
  bool operator== (const Cursor &other) const { return at == other.at; }
  bool operator!= (const Cursor &other) const { return at != other.at; }
};

static bool operator== (const char *p, Terminator) { return *p == 0; }
inline bool operator!= (const char *p, Terminator) { return *p != 0; }

template <typename P, typename End> static void parse (P &p, const End &pe) {
  const End &eof = pe;
  int cs, n = 0;

  %%{ machine generic; include common; write data; write init; write exec; }%%
  SHOW;
}
#endif

int main (void) {
  array (); others (); wide ();
#ifdef __cplusplus
  const char *text = TEXT, *p = text;
  Cursor cursor (text), end (text + strlen (text));

  parse (cursor, end);
  parse (p, Terminator ());
  parse (p = text, end.at);
#endif
  return 0;
}
