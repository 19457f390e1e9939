#include "app/module.h"

#include "app/report.h"
#include "engine/base/install.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>

gpointer
sw_module_load (const char *file, const char *function)
{
  g_autofree char *path = sw_install_locate (SW_LOCATION_HELPERS, file);
  GModule *module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  gpointer address = NULL;

  if (module == NULL || !g_module_symbol (module, function, &address))
    exit (sw_fail (_ ("cannot run “%s”: %s"), path, g_module_error ()));
  return address;
}
