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
    'cmd-generate.c',
    'cmd-ragel.c',
    'cmd-test.c',
    'cmd-trace.c',
    'main.c',
    'test-gaps.c',
    'test-output-json.c',
    'test-output.c',
    'trace-guards.c',
    'trace-json.c',
    'trace-memo.c',
    'trace-text.c',
  ),
  dependencies: app_dep,
  install: true,
)
programs = [statewalk]

programs += executable(
  'statewalk-draw',
  files('cmd-export.c', 'draw-main.c'),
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
