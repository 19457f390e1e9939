app_lib = static_library(
  'app',
  files(
    'cli/file-options.c',
    'cli/input-options.c',
    'cli/json-line.c',
    'cli/program.c',
    'cli/report.c',
    'cli/spelling.c',
  ),
  dependencies: engine_dep,
)
app_dep = declare_dependency(link_with: app_lib, dependencies: engine_dep)

statewalk = executable(
  'statewalk',
  files(
    'main.c',
    'commands/cmd-check.c',
    'commands/cmd-diff.c',
    'commands/cmd-generate.c',
    'commands/cmd-ragel.c',
    'commands/cmd-test.c',
    'commands/cmd-trace.c',
    'commands/diff-output.c',
    'commands/print-finding.c',
    'commands/ragel-flags.c',
    'commands/test-gaps.c',
    'commands/test-output-json.c',
    'commands/test-output.c',
    'commands/trace-guards.c',
    'commands/trace-json.c',
    'commands/trace-memo.c',
    'commands/trace-text.c',
    'commands/trace-tree.c',
  ),
  dependencies: app_dep,
  install: true,
)
programs = [statewalk]

programs += executable(
  'statewalk-draw',
  files('draw-main.c', 'commands/cmd-export.c', 'commands/export-view.c'),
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
