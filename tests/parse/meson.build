test(
  'random',
  python,
  args: files('test_random.py'),
  depends: executable('dump-parses', 'dump-parses.c', dependencies: engine_dep),
  env: test_env,
  timeout: 300,
  suite: 'parse',
)

test('tree', python, args: files('test_tree.py'), env: test_env, suite: 'parse')
