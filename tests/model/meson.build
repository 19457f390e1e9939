foreach name : ['helpers', 'tree', 'uses', 'workspace']
  test(
    'model-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [model_dep, test_dep]),
    depends: programs + program_data,
    env: test_env,
    suite: 'model',
  )
endforeach
