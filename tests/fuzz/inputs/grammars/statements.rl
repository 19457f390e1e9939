#define Imported 7
%%{ machine part; word = [a-c]+ /x.*[^y]/i; }%%
%%{
  machine m;
  alphtype unsigned char;
  include part "other.rl";
  import "other.rl";
  access s->; getkey *p; variable te end;
  prepush { grow (); } postpop { shrink (); }
  action a { mark = p; } action c { n < 3 }
  export key = 0x41;
  chart = (start: 'a' -> next | zlen -> final), next: (Imported when !c -> start);
  other := |* word => a; key{2,3} { fhold; fnext *fentry(main); }; *|;
  main := (chart >a $(p, 1) :>> l: 'b'* <: any <>^(main, a) %/{ fgoto l; }) -- ^0..9;
}%%
%% write exec;
