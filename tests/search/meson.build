brute_force = executable('brute-force', 'brute-force.c', dependencies: engine_dep)

foreach name : ['assume_ok', 'search', 'witnesses']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    kwargs: python_test + {'depends': python_test['depends'] + [brute_force]},
    suite: 'search',
  )
endforeach
