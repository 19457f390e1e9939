foreach name : ['causes', 'diagram_files', 'flex', 'language', 'ragel_command', 'regex_command', 'table_forms', 'tables']
  test(name, python, args: files('test_@0@.py'.format(name)), kwargs: python_test, suite: 'read')
endforeach

foreach name : ['random_statecharts', 'scxml_and_xstate']
  test(name, python, args: files('test_@0@.py'.format(name)), kwargs: python_test, suite: 'read')
endforeach

test(
  'grammars',
  executable('test-grammars', 'test-grammars.c', dependencies: test_dep),
  env: test_env,
  suite: 'read',
)

test(
  'recovery',
  executable('test-recovery', 'test-recovery.c', dependencies: test_dep),
  env: test_env,
  suite: 'read',
)

test(
  'diagrams',
  executable('test-diagrams', 'test-diagrams.c', dependencies: test_dep),
  env: test_env,
  suite: 'read',
)

test(
  'markdown',
  executable('test-markdown', 'test-markdown.c', dependencies: test_dep),
  env: test_env,
  suite: 'read',
)

test(
  'grammar-builder',
  executable('test-grammar-builder', 'test-grammar-builder.c', dependencies: test_dep),
  env: test_env,
  suite: 'read',
)

test('abnf', python, args: files('test_abnf.py'), kwargs: python_test, suite: 'read')

test(
  'regex',
  executable('test-regex', 'test-regex.c', dependencies: [test_dep, dependency('libpcre2-8')]),
  env: test_env,
  suite: 'read',
)
