foreach name : ['command', 'findings', 'readings']
  test(
    'check-' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    kwargs: python_test,
    suite: 'check',
  )
endforeach
