%%{ machine late_keyword;
  ident = [a-zA-Z_] [a-zA-Z0-9_]*;
  main := |*
    'if' => { token(IF); };
    'else' => { token(ELSE); };
    digit+ => { token(INT); };
    digit+ '.' digit+ => { token(FLOAT); };
    ident => { token(NAME); };
    'true' | 'false' => { token(BOOL); };
    '"' [^"]* '"' => { token(STRING); };
    space+;
  *|;
}%%
