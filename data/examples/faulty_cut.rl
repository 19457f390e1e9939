# Vim's x command takes a count before its
# register, after it, or both: 2"a3x.
# With no register the two counts meet, and
# 22x is read as two counts. See cut.rl.

%%{
  machine faulty_cut;

  count    = '1'..'9';
  register = '"' lower;

  cut = count? register? count? 'x';

  main := cut*;
}%%

%% write data;

def faulty_cut?(data)
  %% write init;
  %% write exec;
  cs >= faulty_cut_first_final
end

exit faulty_cut?(ARGV.fetch(0))
