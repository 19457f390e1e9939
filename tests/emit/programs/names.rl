/* Has names of its own that the system's headers have too. */
#define l_type 1
#define st_mode 2
#define tv_sec 3
#define file 4
#define length 5
#define bytes 6

typedef int stack_t;
enum { open, close, link, pipe, tee, splice, flock };
static stack_t signal, dprintf, kill, read, time, select;
static int write (int n) { return n + l_type + st_mode + tv_sec + file + length + bytes; }

%%{
  machine m;
  main := ('a' @{ signal = write (open + tee + kill + read + time + select); dprintf++; })*;
  write data;
}%%

int main (void) {
  static char text[1000];
  char *p = text, *pe = text + sizeof text;
  int cs;

  for (cs = 0; cs < 1000; cs++) text[cs] = 'a';
  %% write init;
  %% write exec;
  return dprintf != 1000;
}
