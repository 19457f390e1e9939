%%{ machine exponent;
  action fraction { @floats += 1 }
  main := |*
    digit+ => { emit(:int) };
    digit+ '.' @fraction digit+ => { emit(:float) };
    '..' => { emit(:range) };
    lower+ => { emit(:name) };
    ' ';
  *|;
}%%
