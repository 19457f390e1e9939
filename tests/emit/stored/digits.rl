%%{ machine m;
  action more { n < 2 }
  action digit { n++; }
  main := (digit when more @digit)* (';' @{ fexec p + 2; }) any;
  write data;
}%%
int main (void) { const char *p = "12;_x", *pe = p + 2; int cs, n = 0;
  %% write init;
  for (int i = 0; i < 2; i++, pe += 3) {
    %% write exec;
  }
  return 0; }
