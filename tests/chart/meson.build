test(
  'chart',
  executable(
    'test-chart',
    'test-canvas.c',
    'test-chart.c',
    'test-geometry.c',
    'test-layout.c',
    'test-modes.c',
    'test-palette.c',
    'test-path.c',
    'test-scene.c',
    'test-tape.c',
    'test-view.c',
    dependencies: [test_dep, graphviz_dep],
  ),
  env: test_env,
  depends: programs,
  suite: 'chart',
  timeout: 120,
)
test('export', python, args: files('test_export.py'), kwargs: python_test, suite: 'chart')
