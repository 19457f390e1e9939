%%{
  machine bench;
  include common "common.rl";

  action array  { fcall array; }
  action object { fcall object; }
  action return { fret; }

  ws     = [ \t\r\n]*;
  escape = '\\' (["\\/bfnrt] | 'u' xdigit{4});
  string = '"' (^(["\\] | 0..31) | escape)* >mark %field '"';
  number = ('-'? ('0' | [1-9] digit*) ('.' digit+)? ([eE] [+\-]? digit+)?) >mark %field;
  value  = string | number | 'true' | 'false' | 'null' | '[' @array | '{' @object;
  member = string ws ':' ws value ws;

  array  := ws (value ws (',' ws value ws)*)? ']' @return;
  object := ws (member (',' ws member)*)? '}' @return;
  main   := (value '\n')*;
}%%
