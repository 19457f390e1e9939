test(
  'chart',
  executable(
    'test-chart',
    'label-reader.c',
    'test-canvas.c',
    'test-chart.c',
    'test-geometry.c',
    'test-layout.c',
    'test-legend.c',
    'test-modes.c',
    'test-palette.c',
    'test-path.c',
    'test-reading.c',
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
test(
  'export-views',
  python,
  args: files('test_export_views.py'),
  kwargs: python_test,
  suite: 'chart',
)
test('export', python, args: files('test_export.py'), kwargs: python_test, suite: 'chart')

test_rules = executable(
  'test-rules',
  'check-diagram.c',
  'test-rules-drawing.c',
  'test-rules.c',
  dependencies: [test_dep, graphviz_dep],
)
test('rules', test_rules, env: test_env, suite: 'chart', timeout: 120)
test(
  'rules-random',
  python,
  args: files('test_rules_random.py'),
  kwargs: python_test + {'depends': test_rules},
  suite: 'chart',
)

test(
  'statechart-view',
  executable(
    'test-statechart-view',
    'check-statechart.c',
    'test-statechart-view.c',
    'test-statechart.c',
    dependencies: [test_dep, graphviz_dep],
  ),
  env: test_env,
  suite: 'chart',
)
