engine_sources = []
engine_deps = [gio_dep, json_dep, math_dep, dependency('threads')]

subdir('base')
subdir('git')
subdir('syntax')
subdir('read')
subdir('machine')
subdir('host')
subdir('compile')
subdir('input')
subdir('run')
subdir('replay')
subdir('search')
subdir('cases')
subdir('nfa')
subdir('parse')

subdir('check')
subdir('diff')
subdir('fix')
subdir('assist')
subdir('emit')
subdir('convert')

engine_lib = static_library(
  'engine',
  engine_sources,
  c_pch: engine_pch,
  include_directories: root_include,
  dependencies: engine_deps,
)
engine_dep = declare_dependency(
  link_with: engine_lib,
  include_directories: root_include,
  dependencies: engine_deps,
)
