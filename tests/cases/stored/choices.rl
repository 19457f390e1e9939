/* Each form of choice that has an id in choices.cases, which Statewalk 0.2.0 wrote. The ids are
 * places in this file, so its lines must not move. */
#define BACK() (p--, cs = choices_en_other)

static void skip(const char **at) { (*at)++; }

int parse(const char *p, const char *pe, int x, int y, int z, int target)
{
  int cs, n = 0;
%%{
  machine choices;
  action otherwise { if (x) { n++; } else { fgoto other; } }
  action chain { if (x) { n++; } else if (y) { fgoto other; } else { fgoto third; } }
  action mixed { if (x) fgoto other; else if (y) n++; else if (z) fgoto third; else fbreak; }
  action labels { switch (x) { case 1: fnext other; break; case 2: case 3: fnext third; break; } }
  action fallback { switch (x) { case 1: fgoto other; case 2: default: fgoto third; } }
  action loop { while (x) { if (y) fgoto other; } }
  action breaks { do { if (x) break; fgoto other; } while (0); }
  action leaves { return 1; }
  action helper { skip(&p); }
  action macro { BACK(); }
  action computed { fgoto *target; }
  action known { n = 1; if (n) fgoto other; }
  action unread { n = *p; advance(&cs); }

  other := 'o' 'p';
  third := 't' 'u';
  main := 'a' @otherwise 'a' | 'b' @chain 'b' | 'c' @mixed 'c' | 'd' @labels 'd'
        | 'e' @fallback 'e' | 'f' @loop 'f' | 'g' @breaks 'g' | 'h' @leaves 'h'
        | 'i' @helper 'i' | 'j' @macro 'j' | 'k' @computed 'k' | 'l' @known 'l'
        | 'm' @unread 'm';

  write data;
  write init;
  write exec;
}%%
  return 0;
}
