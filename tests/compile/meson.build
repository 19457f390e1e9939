dump_machine = executable('dump-machine', 'dump-machine.c', dependencies: engine_dep)
no_reuse = shared_module(
  'no-reuse',
  'no-reuse.c',
  # These must follow the sanitized build's -no-pie.
  c_args: '-fPIC',
  link_args: '-shared',
  override_options: ['b_sanitize=none'],
)
test(
  'oracle',
  python,
  args: files('test_oracle.py'),
  kwargs: python_test + {'depends': programs + [dump_machine, no_reuse]},
  suite: 'compile',
)

test(
  'exhaustive',
  executable('test-exhaustive', 'test-exhaustive.c', dependencies: test_dep),
  env: test_env,
  suite: 'compile',
)

test(
  'builder',
  executable('test-builder', 'test-builder.c', dependencies: test_dep),
  env: test_env,
  suite: 'compile',
)
test('builder-command', python, args: files('test_builder.py'), kwargs: python_test, suite: 'compile')

test(
  'statechart',
  executable('test-statechart', 'test-statechart.c', dependencies: test_dep),
  env: test_env,
  suite: 'compile',
)
