%%{ machine exponent;
  action fraction { @floats += 1 }
  main := |*
    digit+ => { emit(:int) };
    digit+ '.' digit+ >fraction => { emit(:float) };
    '..' => { emit(:range) };
    lower+ => { emit(:name) };
    ' ';
  *|;
}%%
