test(
  'alphabet',
  executable('test-alphabet', 'test-alphabet.c', dependencies: test_dep),
  env: test_env,
  suite: 'base',
)
test(
  'base',
  executable('test-base', 'test-base.c', dependencies: test_dep),
  env: test_env,
  suite: 'base',
)

test(
  'digraph',
  executable('test-digraph', 'test-digraph.c', dependencies: test_dep),
  env: test_env,
  suite: 'base',
)
