%%{
  machine bench;
  include common "common.rl";

  action digit { sum += (unsigned long) (fc - '0'); }

  word   = graph+ >mark %field;
  number = digit+ $digit;
  date   = digit{2} '/' alpha{3} '/' digit{4} (':' digit{2}){3} ' ' [+\-] digit{4};
  quoted = '"' ([^"\\\n] | '\\' any)* >mark %field '"';
  line   = word ' ' word ' ' word ' [' date >mark %field '] ' quoted ' ' number ' '
           (number | '-') ' ' quoted ' ' quoted;

  main := (line '\n')*;
}%%
