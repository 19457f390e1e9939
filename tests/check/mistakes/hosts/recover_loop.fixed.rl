%%{ machine recover_loop;
  action bad { errors++; fhold; fgoto skip; }
  action resume { fgoto main; }
  action metric { count++ }
  skip := [^\n]* '\n' @resume;
  line = [a-z.]+ ':' digit+ '|' ('c' | 'g' | 'ms') '\n' @metric;
  main := line* $err(bad);
}%%
