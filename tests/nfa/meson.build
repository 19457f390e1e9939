test(
  'nfa',
  executable('test-nfa', 'test-nfa.c', dependencies: test_dep),
  env: test_env,
  suite: 'nfa',
)
