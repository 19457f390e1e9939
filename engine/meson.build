engine_sources = []
engine_deps = [gio_dep, json_dep, math_dep, dependency('threads')]

subdir('base')
subdir('syntax')
subdir('machine')
subdir('host')
subdir('build')
subdir('run')
subdir('check')
subdir('emit')

engine_lib = static_library(
  'engine',
  engine_sources,
  include_directories: root_include,
  dependencies: engine_deps,
)
engine_dep = declare_dependency(
  link_with: engine_lib,
  include_directories: root_include,
  dependencies: engine_deps,
)
