%%{ machine goto_return;
  string := |*
    '\\' any => { put(ts[1]); };
    '"' => { finish(); fret; };
    [^"\\] => { put(*ts); };
  *|;
  main := |*
    '"' => { begin(); fgoto string; };
    alpha+ => { word(ts, te); };
    space;
  *|;
}%%
