/* A parser for version.abnf, which is not quite what that specifies:
 *
 *   statewalk diff version.abnf version.rl */
%%{
  machine version;

  number = digit+;
  label  = alnum+;
  labels = label ( '.' label )*;

  main := number '.' number '.' number ( '-' labels )? ( '+' labels )?;
}%%
