engine_sources += files(
  'origins.c',
  'readings.c',
)
