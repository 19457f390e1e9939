gvc_dep = dependency('libgvc')
paint_deps = [dependency('pangocairo'), dependency('libpng')]

chart_sources = files(
  'overlay.c',
)

chart_lib = static_library('chart', chart_sources, dependencies: [engine_dep, paint_deps])
chart_dep = declare_dependency(link_with: chart_lib, dependencies: [engine_dep, paint_deps])
