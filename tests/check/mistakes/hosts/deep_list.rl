%%{ machine deep_list;
  action open { builder.open(); fcall list; }
  action close { builder.close(); fret; }
  action atom { builder.atom(fc); }
  # Lists nest.
  list := (lower @atom | ' ' | '(' @open)* ')' @close;
  main := ('(' @open | space)*;
}%%
