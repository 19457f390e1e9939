/* Where Statewalk's own files are. They are found from the running executable, so a build tree
 * works with no variable set, and so does an installation that has been moved. */
#pragma once

#include <glib.h>

typedef enum
{
  SW_LOCATION_PROGRAMS, /* statewalk and statewalk-gui */
  SW_LOCATION_HELPERS,  /* statewalk-draw and statewalk-lsp */
  SW_LOCATION_LOCALE,   /* message catalogues */
  SW_LOCATION_SCHEMAS,  /* gschemas.compiled */
  SW_LOCATION_MANUAL,   /* README.md and docs */
} SwLocation;

/* The absolute path of a file in that folder, or of the folder itself if name is NULL. It need not
 * exist. The caller frees it. */
char *sw_install_locate (SwLocation location, const char *name);
