engine_sources += files(
  'git.c',
  'history.c',
  'repository.c',
  'revision.c',
  'tree.c',
  'versions.c',
)
