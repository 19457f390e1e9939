engine_sources += files(
  'answer-tree.c',
  'lexer-log.c',
  'log-lines.c',
  'log.c',
  'playback.c',
  'recording-blocks.c',
  'recording-instances.c',
  'recording.c',
)
