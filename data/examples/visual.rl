# Visual mode can hand over to insert mode.
# fnext leaves the stack alone, so Escape
# then returns straight to normal mode.

%%{
  machine visual;

  action mark   { start = p }
  action report { puts data[start..p].inspect }

  action to_insert { fcall insert_mode; }
  action to_visual { fcall visual_mode; }
  action hand_over { fnext insert_mode; }
  action return    { fret; }

  escape = 0x1b;
  move   = [behjklw0] >mark @report;
  object = ([ai] [bpstwBW]) >mark @report;
  insert = [aiosAIOS];
  change = [csCS];

  insert_mode := (^escape)* escape @return;

  visual_mode :=
    (move | object)*
    (change @hand_over | escape @return);

  normal_mode := (
    move |
    insert @to_insert |
    'v' @to_visual
  )*;
}%%

%% write data;

def visual?(data)
  stack = []
  %% write init;
  %% write exec;
  cs >= visual_first_final
end

exit visual?(ARGV.fetch(0))
