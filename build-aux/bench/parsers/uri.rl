%%{
  machine bench;
  include common "common.rl";

  plain    = alnum | [\-._~!$&'()*+,;=] | '%' xdigit xdigit;
  segment  = (plain | [:@])*;
  scheme   = (alpha (alnum | [+\-.])*) >mark %field;
  host     = ('[' (xdigit | [:.])+ ']' | plain+) >mark %field;
  port     = digit+ >mark %field;
  path     = ('/' segment)+ >mark %field;
  trailer  = (plain | [:@/?])* >mark %field;
  uri      = scheme '://' host (':' port)? path? ('?' trailer)? ('#' trailer)?;

  main := (uri '\n')*;
}%%
