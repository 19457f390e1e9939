engine_deps += cc.find_library('csv', has_headers: 'csv.h')

engine_sources += files(
  'classes.c',
  'grammar-builder.c',
  'notation-options.c',
  'look.c',
  'outline.c',
  'statechart-builder.c',
  'statechart.c',
  'tree.c',
  'uses.c',
)
