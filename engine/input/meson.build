engine_sources += files(
  'input-file.c',
  'input-text.c',
  'input-window.c',
  'input.c',
  'key-store.c',
)
