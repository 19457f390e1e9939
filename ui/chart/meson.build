paint_deps = [dependency('fontconfig'), dependency('libpng'), dependency('pangocairo')]

chart_sources = files(
  'bidi.c',
  'overlay.c',
  'palette.c',
  'progress.c',
  'scene.c',
  'words.c',
  'export/export-dot.c',
  'export/export-pdf.c',
  'export/export-png.c',
  'export/export.c',
  'export/figure.c',
  'export/pen-svg.c',
  'export/series-mark.c',
  'layout/layout-child.c',
  'modes/arrows.c',
  'modes/layers.c',
  'modes/map-contents.c',
  'modes/map-faces.c',
  'modes/map-meaning.c',
  'modes/map-shapes.c',
  'modes/mode-graph.c',
  'modes/mode-map.c',
  'modes/placement.c',
  'paint/canvas.c',
  'paint/draw.c',
  'paint/pen-cairo.c',
  'paint/pen.c',
  'paint/style.c',
  'path/passage.c',
  'path/path-view.c',
  'path/path-words.c',
  'path/room.c',
  'path/word-chains.c',
  'states/arrange.c',
  'states/boxes.c',
  'states/choose.c',
  'states/connect.c',
  'states/contents.c',
  'states/fold.c',
  'states/label.c',
  'states/layered.c',
  'states/rank.c',
  'states/route.c',
  'states/row.c',
  'states/shapes.c',
  'states/split.c',
  'states/states-view.c',
  'states/wrap-path.c',
  'states/wrap.c',
  'tape/tape-cells.c',
  'tape/tape-lanes.c',
  'tape/tape-view.c',
)

chart_lib = static_library('chart', chart_sources, dependencies: [engine_dep, paint_deps])
chart_dep = declare_dependency(link_with: chart_lib, dependencies: [engine_dep, paint_deps])

# Graphviz's layout plugin is linked in: loading it by name would load all of its text plugins too,
# which takes longer than laying out a small chart.
gvc_dep = dependency('libgvc')
graphviz_plugins = gvc_dep.get_variable(pkgconfig: 'libdir') / 'graphviz'
dot_dep = cc.find_library('gvplugin_dot_layout', dirs: graphviz_plugins)

# For a program that lays out in its own process, with sw_layout_solve().
graphviz_lib = static_library('graphviz', 'layout/graphviz.c', dependencies: [chart_dep, gvc_dep])
graphviz_dep = declare_dependency(
  link_with: graphviz_lib,
  link_args: '-Wl,-rpath,' + graphviz_plugins,
  dependencies: [chart_dep, gvc_dep, dot_dep],
)
