window_deps = [
  chart_dep,
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5'),
  # The toolkit fixes the parameters of every callback.
  declare_dependency(compile_args: '-Wno-unused-parameter'),
]

window_sources = files(
  'model/breakpoints.c',
  'model/camera.c',
  'model/debugger.c',
  'model/document.c',
  'model/examples.c',
  'model/highlights.c',
  'model/input-source.c',
  'model/layout.c',
  'model/machine-actions.c',
  'model/memory.c',
  'model/place.c',
  'model/project.c',
  'model/replay.c',
  'model/run-actions.c',
  'model/selection.c',
  'model/source-marks.c',
  'model/starts.c',
  'model/subject.c',
  'model/text-form.c',
  'model/workspace.c',
)

window_lib = static_library('window', window_sources, dependencies: window_deps)
window_dep = declare_dependency(link_with: window_lib, dependencies: window_deps)
