# Greets whoever the input names.

%%{
  machine hello;

  action mark  { start = p }
  action greet { puts "Hello to you, #{data[start...p]}." }

  name = alpha+ >mark %greet;

  main := 'hello' ','? ' ' name '!';
}%%

%% write data;

def hello?(data)
  %% write init;
  %% write exec;
  cs >= hello_first_final
end

exit hello?(ARGV.fetch(0))
