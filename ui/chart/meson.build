paint_deps = [
  dependency('cairo-ft'),
  dependency('fontconfig'),
  dependency('harfbuzz-subset', version: '>= 4.4'),
  dependency('pangocairo'),
  dependency('zlib'),
]

# The files of the font that charts are designed for, where it is installed.
fonts = configuration_data()
fc_list = find_program('fc-list', required: false)
foreach name, style : {'SW_REGULAR_FONT': 'Book', 'SW_BOLD_FONT': 'Bold'}
  paths = ''
  if fc_list.found()
    pattern = 'DejaVu Sans Mono:slant=0:style=' + style
    paths = run_command(fc_list, '--format=%{file}\n', pattern, check: false).stdout()
  endif
  fonts.set_quoted(name, paths.split('\n')[0])
endforeach
configure_file(output: 'fonts.h', configuration: fonts)

chart_sources = files(
  'bidi.c',
  'choose.c',
  'fold.c',
  'jumps.c',
  'label.c',
  'model.c',
  'overlay.c',
  'progress.c',
  'scene-async.c',
  'scene-sync.c',
  'scene.c',
  'text.c',
  'words.c',
  'export/export-dot.c',
  'export/export-png.c',
  'export/export.c',
  'export/figure.c',
  'export/pdf-file.c',
  'export/pdf-font.c',
  'export/pen-pdf.c',
  'export/pen-svg.c',
  'export/png-encoder.c',
  'layout/arrange.c',
  'layout/heights.c',
  'layout/layout-child.c',
  'layout/layout.c',
  'layout/pieces.c',
  'layout/place.c',
  'layout/plain-order.c',
  'layout/rank.c',
  'layout/route.c',
  'layout/split.c',
  'layout/wrap.c',
  'paint/canvas.c',
  'paint/draw.c',
  'paint/look.c',
  'paint/palette.c',
  'paint/pen-cairo.c',
  'paint/pen.c',
  'paint/series-mark.c',
  'paint/sketch.c',
  'tape/tape-cells.c',
  'tape/tape-lanes.c',
  'tape/tape-paint.c',
  'tape/tape-view.c',
)

# `statewalk` has a module for each of these.
cairo_export_source = files('export/export-cairo.c')
pdf_export_source = files('export/export-pdf.c')
graphviz_source = files('layout/graphviz.c')

chart_lib = static_library(
  'chart',
  chart_sources + cairo_export_source + pdf_export_source,
  dependencies: [engine_dep, paint_deps],
)
chart_dep = declare_dependency(link_with: chart_lib, dependencies: [engine_dep, paint_deps])

# Graphviz's layout plugin is linked in: loading it by name would load all of its text plugins too,
# which takes longer than laying out a small chart.
gvc_dep = dependency('libgvc')
graphviz_plugins = gvc_dep.get_variable(pkgconfig: 'libdir') / 'graphviz'
dot_dep = cc.find_library('gvplugin_dot_layout', dirs: graphviz_plugins)

# For a program that lays out in its own process, with sw_scene_new().
graphviz_lib = static_library('graphviz', graphviz_source, dependencies: [chart_dep, gvc_dep])
graphviz_dep = declare_dependency(
  link_with: graphviz_lib,
  link_args: '-Wl,-rpath,' + graphviz_plugins,
  dependencies: [chart_dep, gvc_dep, dot_dep],
)
