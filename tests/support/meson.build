# A test in C:
#   test('name', executable('test-name', 'test-name.c', dependencies: test_dep),
#        env: test_env, suite: 'area')
# A test in Python, which can `import support`:
#   test('name', python, args: files('test_name.py'), kwargs: python_test, suite: 'area')

test_lib = static_library('support', 'support.c', dependencies: engine_dep)
test_dep = declare_dependency(link_with: test_lib, dependencies: engine_dep)

test_env = environment(
  {
    'G_DEBUG': 'fatal-criticals',
    'G_SLICE': 'always-malloc',
    'G_TEST_BUILDDIR': meson.project_build_root(),
    'G_TEST_SRCDIR': meson.project_source_root(),
    'LANGUAGE': '',
    'LC_ALL': 'C.UTF-8',
    # Meson would pick it at random, and what Ragel builds can depend on its allocator.
    'MALLOC_PERTURB_': '0',
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.current_source_dir(),
    'STATEWALK_BUILD': meson.project_build_root(),
  },
)

# The distribution's Python comes first, since only it has pyatspi.
python = find_program('/usr/bin/python3', 'python3')
python_test = {'env': test_env, 'depends': programs + catalogues + program_data, 'timeout': 300}
