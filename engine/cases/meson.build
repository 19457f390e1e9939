engine_sources += files(
  'case-from-run.c',
  'case-open.c',
  'case-run.c',
  'case.c',
  'cases-load.c',
  'cases-parse.c',
  'cases-save.c',
  'cases.c',
  'coverage.c',
  'suggest.c',
  'test-report.c',
  'tour.c',
)
