%%{ machine m;
  action word { n += 1; }
  main := (alpha+ ' ' @word)* '.';
}%%
int n;
