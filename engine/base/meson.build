engine_sources += files(
  'arena.c',
  'code.c',
  'diagnostic.c',
  'escape.c',
  'host-text.c',
  'host.c',
  'install.c',
  'interner.c',
  'limits.c',
  'source.c',
  'vector.c',
  'write-file.c',
)
