engine_sources += files(
  'lexer-log.c',
  'log-lines.c',
  'log.c',
  'playback.c',
  'recording-blocks.c',
  'recording-instances.c',
  'recording.c',
)
