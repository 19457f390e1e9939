engine_sources += files(
)
