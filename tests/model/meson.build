fixture = static_library('fixture', 'fixture.c', dependencies: model_dep)

foreach name : ['chart', 'helpers', 'input', 'source', 'tree', 'uses', 'workspace']
  test(
    'model-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: fixture,
      dependencies: [model_dep, test_dep],
    ),
    depends: programs + program_data,
    env: test_env,
    suite: 'model',
  )
endforeach
