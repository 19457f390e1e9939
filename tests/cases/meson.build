foreach name : ['cases', 'stored']
  test(name, python, args: files('test_@0@.py'.format(name)), kwargs: python_test, suite: 'cases')
endforeach

test(
  'saving',
  executable('test-saving', 'test-saving.c', dependencies: test_dep),
  env: test_env,
  suite: 'cases',
)
