%%{ machine deep_list;
  action open { builder.open(); fcall list; }
  action close { builder.close(); fret; }
  action atom { builder.atom(fc); }
  prepush { if (top == stack.length) stack = Arrays.copyOf(stack, 2 * top); }
  list := (lower @atom | ' ' | '(' @open)* ')' @close;
  main := ('(' @open | space)*;
}%%
