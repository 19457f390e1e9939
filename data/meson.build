# The index is the one list of the examples' files.
example_files = []
foreach line : import('fs').read('examples/index.ini').split('\n')
  if line.startswith('[')
    example_files += line.substring(1, -1)
  elif line.startswith('files=')
    example_files += line.substring(6).split(';')
  endif
endforeach

example_elements = []
foreach name : example_files
  example_elements += '<file>examples/@0@</file>'.format(name)
  install_data('examples' / name, install_dir: datadir / 'statewalk' / 'examples')
endforeach

if get_option('gui')
  # Sources for a program, in which sw_data_get_resource() returns them. They register themselves
  # unless they are linked through a static library.
  data_resources = gnome.compile_resources(
    'data-resources',
    configure_file(
      input: 'data.gresource.xml.in',
      output: 'data.gresource.xml',
      configuration: {'EXAMPLES': '\n    '.join(example_elements)},
    ),
    c_name: 'sw_data',
  )
endif
