engine_sources += files(
  'diff-charts.c',
  'diff-keys.c',
  'diff-lists.c',
  'diff-names.c',
  'diff-runs.c',
  'diff.c',
  'test-report.c',
)
