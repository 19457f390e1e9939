engine_sources += files(
  'describe.c',
  'draft.c',
  'fingerprint.c',
  'flattening.c',
  'lexer.c',
  'machine.c',
  'state-names.c',
  'widest-edge.c',
)
