foreach name : [
  'agreement',
  'generate',
  'paths',
  'ragel_compat',
  'record',
  'record_harm',
  'record_runs',
]
  test(name, python, args: files('test_' + name + '.py'), kwargs: python_test, suite: 'emit')
endforeach
