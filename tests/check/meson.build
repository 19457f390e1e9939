foreach name : [
  'actions',
  'baseline',
  'command',
  'findings',
  'fixes',
  'flex',
  'formats',
  'observation',
  'projects',
  'readings',
  'spelling',
  'statecharts',
]
  test(
    'check-' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    kwargs: python_test,
    suite: 'check',
  )
endforeach

test(
  'check-table',
  executable('test-table', 'test-table.c', dependencies: test_dep),
  env: test_env,
  suite: 'check',
)
