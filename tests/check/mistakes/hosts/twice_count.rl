%%{ machine twice_count;
  flags = [#+\-];
  width = [1-9] digit*;
  position = width '$';
  main := |*
    '%' width? '$'? flags* width? [dsx] => { convert(ts, te); };
    '%%' => { put('%'); };
    '%' position '%' => { fail(); };
    [^%] => { put(*ts); };
  *|;
}%%
