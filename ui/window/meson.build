window_deps = [
  chart_dep,
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5'),
  # The toolkit fixes the parameters of every callback.
  declare_dependency(compile_args: '-Wno-unused-parameter'),
]

window_sources = files(
  'appearance.c',
  'application.c',
  'chart-gestures.c',
  'chart-map.c',
  'chart-pane.c',
  'chart-view.c',
  'choose-file.c',
  'deferred-popover.c',
  'exporting.c',
  'heading.c',
  'input-bar.c',
  'inspector.c',
  'picker.c',
  'problem-card.c',
  'saving.c',
  'section.c',
  'source-pane.c',
  'source-view.c',
  'state-page.c',
  'subject-rows.c',
  'tape-strip.c',
  'trace-list.c',
  'verdict-card.c',
  'welcome.c',
  'widgets.c',
  'window-actions.c',
  'window.c',
  'model/breakpoints.c',
  'model/camera.c',
  'model/debugger.c',
  'model/document.c',
  'model/examples.c',
  'model/highlights.c',
  'model/input-source.c',
  'model/long-lines.c',
  'model/machine-actions.c',
  'model/memory.c',
  'model/place.c',
  'model/project.c',
  'model/replay.c',
  'model/run-actions.c',
  'model/scenes.c',
  'model/selection.c',
  'model/source-marks.c',
  'model/starts.c',
  'model/step-text.c',
  'model/subject.c',
  'model/text-form.c',
  'model/workspace.c',
)
subdir('desktop')
subdir('panels')
window_sources += gnome.compile_resources(
  'widgets-resources',
  'widgets.gresource.xml',
  c_name: 'sw_widgets',
)[0]
window_sources += data_resources[0]

window_lib = static_library('window', window_sources, dependencies: window_deps)
window_dep = declare_dependency(link_with: window_lib, dependencies: window_deps)
