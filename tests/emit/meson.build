foreach name : ['agreement', 'generate', 'paths', 'record', 'stand_in']
  test(name, python, args: files('test_' + name + '.py'), kwargs: python_test, suite: 'emit')
endforeach
