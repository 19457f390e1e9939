# build-aux/translations finds the messages and writes the template, so there is no POTFILES.
catalogues = i18n.gettext('statewalk')[0]
