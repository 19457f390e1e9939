app_lib = static_library(
  'app',
  files(
    'file-options.c',
    'input-options.c',
    'json-line.c',
    'print-finding.c',
    'program.c',
    'ragel-flags.c',
    'report.c',
  ),
  dependencies: engine_dep,
)
app_dep = declare_dependency(link_with: app_lib, dependencies: engine_dep)

statewalk = executable(
  'statewalk',
  files(
    'cmd-check.c',
    'cmd-diff.c',
    'cmd-export.c',
    'cmd-generate.c',
    'cmd-ragel.c',
    'cmd-test.c',
    'test-gaps.c',
    'test-output-json.c',
    'test-output.c',
    'cmd-trace.c',
    'trace-guards.c',
  'trace-json.c',
    'trace-memo.c',
  'trace-text.c',
    'main.c',
    'modules.c',
  ),
  dependencies: [app_dep, chart_dep, dependency('gmodule-no-export-2.0')],
  link_args: '-Wl,--as-needed',
  install: true,
)
programs = [statewalk]

# A module exports only its own file's functions, and loads only the libraries that they need.
foreach name, module : {
  'layout': [graphviz_source, graphviz_dep, graphviz_plugins],
  'paint': [cairo_export_source, chart_dep, ''],
  'pdf': [pdf_export_source, chart_dep, ''],
}
  programs += shared_module(
    name,
    module[0],
    name_prefix: '',
    dependencies: module[1],
    link_args: ['-Wl,--exclude-libs,ALL', '-Wl,--as-needed'],
    install: true,
    install_dir: helperdir,
    install_rpath: module[2],
  )
endforeach

programs += executable(
  'statewalk-draw',
  files('draw-main.c'),
  dependencies: [app_dep, graphviz_dep],
  install: true,
  install_dir: helperdir,
  install_rpath: graphviz_plugins,
)

if get_option('gui')
  programs += executable(
    'statewalk-gui',
    files('gui-main.c'),
    dependencies: [app_dep, window_dep],
    install: true,
  )
endif
