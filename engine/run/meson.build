engine_sources += files(
  'key-sets.c',
  'witness.c',
)
