%%{ machine ini_value;
  action mark { from = p }
  action section { sections << data[from...p] }
  action key { keys << data[from...p] }
  action value { values << data[from...p] }
  blank = [ \t];
  name = alpha (alnum | '_')*;
  text = [^ \t;\n]+ (blank+ [^ \t;\n]+)*;
  comment = ';' [^\n]*;
  header = '[' name >mark %section ']';
  setting = name >mark %key blank* '=' blank* text >mark %{ to = p } blank* comment? '\n' @value;
  main := (header '\n' | setting | comment? '\n')*;
}%%
