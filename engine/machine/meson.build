engine_sources += files(
  'describe.c',
  'draft.c',
  'fingerprint.c',
  'flattening.c',
  'machine.c',
  'widest-edge.c',
)
