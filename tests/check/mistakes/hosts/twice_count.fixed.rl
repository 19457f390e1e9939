%%{ machine twice_count;
  flags = [#+\-];
  width = [1-9] digit*;
  position = width '$';
  main := |*
    '%' position? flags* width? [dsx] => { convert(ts, te); };
    '%%' => { put('%'); };
    '%' position '%' => { fail(); };
    [^%] => { put(*ts); };
  *|;
}%%
