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
  'arrange.c',
  'bidi.c',
  'canvas.c',
  'choose.c',
  'draw.c',
  'export-dot.c',
  'export-png.c',
  'export.c',
  'figure.c',
  'fold.c',
  'heights.c',
  'jumps.c',
  'label.c',
  'layout-child.c',
  'layout.c',
  'look.c',
  'model.c',
  'overlay.c',
  'palette.c',
  'pdf-file.c',
  'pdf-font.c',
  'pen-cairo.c',
  'pen-pdf.c',
  'pen-svg.c',
  'pen.c',
  'pieces.c',
  'place.c',
  'plain-order.c',
  'png-encoder.c',
  'progress.c',
  'rank.c',
  'route.c',
  'scene-async.c',
  'scene-sync.c',
  'scene.c',
  'series-mark.c',
  'sketch.c',
  'split.c',
  'tape-cells.c',
  'tape-lanes.c',
  'tape-paint.c',
  'tape-view.c',
  'text.c',
  'words.c',
  'wrap.c',
)

# `statewalk` has a module for each of these.
cairo_export_source = files('export-cairo.c')
pdf_export_source = files('export-pdf.c')
graphviz_source = files('graphviz.c')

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
