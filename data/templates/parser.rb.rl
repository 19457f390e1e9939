# Splits a date such as "2024-02-29".

%%{
  machine parser;

  action mark  { start = p }
  action field { fields << data[start...p] }

  year  = digit{4} >mark %field;
  month = digit{2} >mark %field;
  day   = digit{2} >mark %field;

  main := year '-' month '-' day;
}%%

%% write data;

def parse(data)
  eof = data.length
  start = 0
  fields = []

  %% write init;
  %% write exec;

  fields if cs >= parser_first_final
end

puts parse(ARGV.fetch(0)) || exit(1)
