engine_sources += files(
  'dot.c',
)
