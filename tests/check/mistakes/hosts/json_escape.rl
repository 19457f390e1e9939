%%{ machine json_escape;
  action mark { start = p; }
  action escape { unescape(&out, fc); }
  action key { on_key(ctx, start, p); }
  action value { on_value(ctx, start, p); }
  ws = [ \t\n]*;
  string = '"' ( [^"] | '\\' ["\\nt] @escape )* '"';
  number = '-'? digit+ ('.' digit+)?;
  pair = string >mark %key ws ':' ws (string | number | 'null') >mark %value ws;
  main := '{' ws (pair (',' ws pair)*)? '}';
}%%
