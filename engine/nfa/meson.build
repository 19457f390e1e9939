engine_sources += files(
  'assertions.c',
  'closure.c',
  'context.c',
  'determinize.c',
  'fragment.c',
  'nfa.c',
  'partition.c',
  'priorities.c',
  'product.c',
  'subset-graph.c',
  'subset-index.c',
  'thompson.c',
)
