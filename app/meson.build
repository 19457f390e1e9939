app_lib = static_library(
  'app',
  files(
    'file-options.c',
    'input-options.c',
    'json-line.c',
    'module.c',
    'print-finding.c',
    'program.c',
    'ragel-flags.c',
    'report.c',
  ),
  dependencies: [engine_dep, dependency('gmodule-no-export-2.0')],
)
app_dep = declare_dependency(link_with: app_lib, dependencies: engine_dep)

statewalk = executable(
  'statewalk',
  files(
    'cmd-check.c',
    'cmd-diff.c',
    'cmd-generate.c',
    'cmd-ragel.c',
    'cmd-test.c',
    'test-gaps.c',
    'test-output-json.c',
    'test-output.c',
    'cmd-trace.c',
    'trace-json.c',
    'trace-text.c',
    'main.c',
  ),
  dependencies: app_dep,
  install: true,
)
programs = [statewalk]

# A module exports only its own file's functions, and loads only the libraries that they need.
module_link_args = ['-Wl,--exclude-libs,ALL', '-Wl,--as-needed']

programs += shared_module(
  'export',
  files('cmd-export.c', 'paint-on-demand.c'),
  name_prefix: '',
  dependencies: [app_dep, graphviz_dep],
  link_args: module_link_args,
  install: true,
  install_dir: helperdir,
  install_rpath: graphviz_plugins,
)

programs += shared_module(
  'paint',
  cairo_export_source,
  name_prefix: '',
  dependencies: chart_dep,
  link_args: module_link_args,
  install: true,
  install_dir: helperdir,
)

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
