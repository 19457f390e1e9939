/* Frames that give their own length: "T5:hello" is
 * a text, and "B3:xyz" a blob that is passed over.
  * Step through one, and watch `left` count down on
 * the State page. To step through a run of the real
 * program, record it:
 *
*   statewalk ragel --record frames.rl
 *   cc frames.c -o frames
 *   printf T2:hi | STATEWALK_RECORD=run.swr ./frames
 *   statewalk frames.rl --recording run.swr
 */

%%{
  machine frames;

  action reset { left = 0; }
  action digit { left = 10 * left + (fc - '0'); }
  action more  { left > 0 }
  action show  { putchar (fc); left--; }
  action skip  {
    step = left < pe - p ? left : pe - p;
    left -= step;
    fexec p + step;
  }

  length = digit{1,2} >reset $digit ':';
  text   = 'T' length (any when more @show)*;
  blob   = 'B' length (any when more @skip)*;

  main := ((text | blob) '\n' when !more)*;
}%%

#include <stdio.h>

%% write data;

int
main (void)
{
  /* Small, so that frames span buffers. */
  char buffer[16];
  const char *p, *pe;
  long left = 0, step;
  int cs;

  %% write init;
  do
    {
      p = buffer;
      pe = p + fread (buffer, 1, sizeof buffer, stdin);
      %% write exec;
    }
  while (pe > buffer && cs != frames_error);

  return cs >= frames_first_final ? 0 : 1;
}
