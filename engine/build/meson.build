engine_sources += files(
  'compile-grammar.c',
  'compile-hosts.c',
  'compile.c',
  'table-machine.c',
)
