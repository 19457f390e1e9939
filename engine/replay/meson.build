engine_sources += files(
  'log-lines.c',
  'log.c',
  'recording-blocks.c',
  'recording-instances.c',
  'recording-replay.c',
  'recording.c',
)
