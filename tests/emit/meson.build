foreach name : ['agreement', 'generate', 'paths', 'record', 'record_harm', 'record_runs', 'stand_in']
  test(name, python, args: files('test_' + name + '.py'), kwargs: python_test, suite: 'emit')
endforeach
