foreach name : ['neovim', 'protocol']
  test(name, python, args: files('test_@0@.py'.format(name)), kwargs: python_test, suite: 'lsp')
endforeach
