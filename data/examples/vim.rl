# Two of Vim's modes. Normal mode calls
# insert mode, and Escape returns.

%%{
  machine vim;

  action call   { fcall insert_mode; }
  action return { fret; }

  escape = 0x1b;
  move   = [behjklw0];
  insert = [aiosAIOS];
  text   = ^escape;

  insert_mode := text* escape @return;

  normal_mode := (move | insert @call)*;
}%%

%% write data;

def vim?(data)
  stack = []
  %% write init;
  %% write exec;
  cs >= vim_first_final
end

exit vim?(ARGV.fetch(0))
