# faulty_cut.rl, fixed: the first count
# belongs to the register, so each input
# has one reading.

%%{
  machine cut;

  count    = '1'..'9';
  register = '"' lower;

  cut = (count? register)? count? 'x';

  main := cut*;
}%%

%% write data;

def cut?(data)
  %% write init;
  %% write exec;
  cs >= cut_first_final
end

exit cut?(ARGV.fetch(0))
