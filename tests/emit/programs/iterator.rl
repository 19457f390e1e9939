/* p is an object of the size of a pointer, which reads its text backwards. */
#include <stdio.h>

struct Backwards {
  const char *at;
  const char &operator* () const { return at[-1]; }
  const char &operator[] (long i) const { return at[-1 - i]; }
  Backwards &operator++ () { at--; return *this; }
  bool operator== (const Backwards &other) const { return at == other.at; }
  bool operator!= (const Backwards &other) const { return at != other.at; }
};

int main () {
  static const char text[] = "!aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
  Backwards p = { text + sizeof text - 1 }, pe = { text };
  int cs;

  %%{ machine m; main := 'a'* '!' @{ printf ("%d\n", (int) (p.at - text)); };
    write data; write init; write exec; }%%
  return cs == 0;
}
