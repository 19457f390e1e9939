/* The parts of `statewalk export` that need large libraries. Every command would wait for those if
 * they were linked, so each part is a module, loaded on first use. The functions here take the
 * place of the modules' own, whose files the linker then leaves out. */
#include "app/report.h"
#include "engine/base/install.h"
#include "ui/chart/export/figure.h"
#include "ui/chart/layout/layout.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>

#define LOAD(file, function) ((typeof (&(function))) load (file, #function))

/* If the installation lacks the module, this says so and exits. */
static gpointer
load (const char *file, const char *function)
{
  g_autofree char *path = sw_install_locate (SW_LOCATION_HELPERS, file);
  GModule *module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  gpointer address = NULL;

  if (module == NULL || !g_module_symbol (module, function, &address))
    exit (sw_fail (_ ("cannot run “%s”: %s"), path, g_module_error ()));
  return address;
}

gboolean
sw_layout_solve (SwLayout *layout, GError **error)
{
  return LOAD ("layout.so", sw_layout_solve) (layout, error);
}

GBytes *
sw_figure_write_pdf (SwFigure *figure, SwPositions positions, GCancellable *cancellable)
{
  return LOAD ("pdf.so", sw_figure_write_pdf) (figure, positions, cancellable);
}

GBytes *
sw_figure_paint (SwFigure *figure, SwFormat format, SwPositions positions,
                 GCancellable *cancellable, GError **error)
{
  return LOAD ("paint.so", sw_figure_paint) (figure, format, positions, cancellable, error);
}
