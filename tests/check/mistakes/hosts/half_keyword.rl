%%{ machine half_keyword;
  main := |*
    '+' | '-' | '*' | '/' => { op(*ts); };
    xdigit+ => { hex(ts, te); };
    digit+ => { decimal(ts, te); };
    '(' => { depth++; };
    ')' => { depth--; };
    space;
  *|;
}%%
