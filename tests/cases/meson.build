brute_force = executable('brute-force', 'brute-force.c', dependencies: engine_dep)

foreach name : [
  'cases',
  'search',
  'stored',
  'witnesses',
]
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    kwargs: python_test + {'depends': python_test['depends'] + [brute_force]},
    suite: 'cases',
  )
endforeach

test(
  'saving',
  executable('test-saving', 'test-saving.c', dependencies: test_dep),
  env: test_env,
  suite: 'cases',
)
