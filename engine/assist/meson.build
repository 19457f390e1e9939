engine_sources += files(
  'complete.c',
  'examples.c',
  'grouping.c',
  'hover.c',
  'index.c',
  'outline.c',
  'references.c',
  'roots.c',
)
