window_sources += files(
  'arrangement.c',
  'copy-trace.c',
  'desktop.c',
  'drafts.c',
  'drop.c',
  'find-bar.c',
  'keeper.c',
  'narration.c',
  'recent.c',
  'settings.c',
  'shortcuts.c',
)
