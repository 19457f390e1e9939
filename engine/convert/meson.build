engine_sources += files(
  'flat.c',
  'guard-path.c',
  'mermaid-text.c',
  'mermaid.c',
  'nested.c',
  'same-runs.c',
)
