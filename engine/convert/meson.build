engine_sources += files(
  'branch.c',
  'flat.c',
  'mermaid-text.c',
  'mermaid.c',
  'nested.c',
  'same-runs.c',
)
