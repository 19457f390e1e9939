%%{ machine half_keyword;
  main := |*
    '+' | '-' | '*' | '/' => { op(*ts); };
    '0x' xdigit+ => { hex(ts, te); };
    digit+ => { decimal(ts, te); };
    '(' => { depth++; };
    ')' => { depth--; };
    space;
  *|;
}%%
