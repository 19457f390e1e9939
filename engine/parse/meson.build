engine_sources += files(
  'readings.c',
)
