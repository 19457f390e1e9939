engine_sources += files(
  'witness.c',
)
