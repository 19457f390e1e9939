project(
  'statewalk',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release', 'b_pch=false'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

application_id = 'org.statewalk.Statewalk'

datadir = get_option('datadir')
docdir = datadir / 'doc' / 'statewalk'
helperdir = get_option('libexecdir') / 'statewalk'
schemadir = datadir / 'statewalk' / 'schemas'

config = configuration_data()
config.set_quoted('SW_VERSION', meson.project_version())
config.set_quoted('SW_APPLICATION_ID', application_id)
config.set_quoted('SW_PREFIX', get_option('prefix'))
config.set_quoted('SW_BINDIR', get_option('bindir'))
config.set_quoted('SW_DOCDIR', docdir)
config.set_quoted('SW_HELPERDIR', helperdir)
config.set_quoted('SW_LOCALEDIR', get_option('localedir'))
config.set_quoted('SW_SCHEMADIR', schemadir)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="statewalk"',
  '-DG_LOG_DOMAIN="Statewalk"',
  language: 'c',
)

# Asking for the oldest supported releases' interfaces keeps newer ones from deprecating them.
add_project_arguments(
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
  '-DJSON_VERSION_MIN_REQUIRED=JSON_VERSION_1_6',
  '-DPANGO_VERSION_MIN_REQUIRED=PANGO_VERSION_1_50',
  language: 'c',
)

root_include = include_directories('.')
engine_pch = meson.project_source_root() / 'build-aux/pch/engine.h'
window_pch = meson.project_source_root() / 'build-aux/pch/window.h'
gio_dep = dependency('gio-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0')
math_dep = cc.find_library('m', required: false)

subdir('engine')
subdir('data')
subdir('ui/chart')
if get_option('gui')
  subdir('ui/model')
  subdir('ui/window')
endif
subdir('app')
subdir('po')
alias_target('programs', programs + catalogues + program_data)
subdir('tests')

install_data('CHANGELOG.md', 'LICENSE', 'README.md', install_dir: docdir)
install_subdir('docs', install_dir: docdir)
