engine_sources += files(
  'describe.c',
  'draft.c',
  'fingerprint.c',
  'machine.c',
  'widest-edge.c',
)
