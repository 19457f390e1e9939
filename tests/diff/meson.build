test('diff_git', python, args: files('test_diff_git.py'), kwargs: python_test, suite: 'diff')

foreach name : [
  'diff',
  'diff_changes',
  'diff_code',
  'diff_notations',
  'diff_programs',
  'diff_project',
]
  test(name, python, args: files('test_@0@.py'.format(name)), kwargs: python_test, suite: 'diff')
endforeach
