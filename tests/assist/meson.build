test(
  'assist',
  executable('test-assist', 'test-assist.c', dependencies: test_dep),
  env: test_env,
  suite: 'assist',
)
