on_display = find_program('../../build-aux/on-display')
driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', dependencies: window_dep),
  dependencies: window_dep,
)

test(
  'window',
  on_display,
  args: executable(
    'test-window',
    files('assist.c', 'debugging.c', 'editing.c', 'host-code.c', 'project.c', 'source.c', 'stepping.c', 'test-window.c', 'tree.c'),
    dependencies: driver_dep,
  ),
  depends: programs + program_data,
  env: test_env,
  suite: 'window',
  timeout: 300,
)

foreach name : ['probe', 'screenshots']
  executable(name, name + '.c', dependencies: driver_dep)
endforeach

test(
  'panels',
  on_display,
  args: executable(
    'test-panels',
    files('cases.c', 'faults.c', 'files.c', 'findings.c', 'habits.c', 'new-files.c', 'input.c', 'revisions.c', 'rules.c', 'test-panels.c'),
    dependencies: driver_dep,
  ),
  depends: programs + program_data,
  env: test_env,
  suite: 'window',
  timeout: 300,
)
test('desktop', python, args: files('test_desktop.py'), kwargs: python_test, suite: 'window')
