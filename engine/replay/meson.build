engine_sources += files(
  'log-lines.c',
  'log.c',
  'playback.c',
  'recording-blocks.c',
  'recording-instances.c',
  'recording.c',
)
