foreach name : [
  'count_tests',
  'docs',
  'examples',
  'install',
  'layers',
  'outputs',
  'program',
]
  suite = name in ['count_tests', 'docs', 'install', 'layers'] ? ['app', 'unsanitized'] : 'app'
  test(name, python, args: files('test_@0@.py'.format(name)), kwargs: python_test, suite: suite)
endforeach

test(
  'write-file',
  executable('test-write-file', 'test-write-file.c', dependencies: test_dep),
  env: test_env,
  suite: 'app',
)

if get_option('gui')
  test(
    'highlighting',
    executable(
      'test-highlighting',
      'test-highlighting.c',
      dependencies: dependency('gtksourceview-5'),
    ),
    env: test_env,
    suite: 'app',
  )
endif
