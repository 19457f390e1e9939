#include "ui/window/widgets/appearance.h"

#include "ui/model/base/signals.h"

#define NORMAL_DPI (96 * 1024)

const SwPalette *
sw_appearance_get_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  return sw_palette_get (adw_style_manager_get_dark (style),
                         adw_style_manager_get_high_contrast (style));
}

GdkRGBA
sw_appearance_get_color (SwInk ink, float alpha)
{
  guint32 color = sw_appearance_get_palette ()->colors[ink];
  return (GdkRGBA){ (float) (color >> 16 & 0xFF) / 255, (float) (color >> 8 & 0xFF) / 255,
                    (float) (color & 0xFF) / 255, alpha };
}

double
sw_appearance_get_text_scale (void)
{
  int dpi;

  g_object_get (gtk_settings_get_default (), "gtk-xft-dpi", &dpi, NULL);
  return dpi > 0 ? (double) dpi / NORMAL_DPI : 1;
}

void
sw_appearance_watch (gpointer widget, GCallback handler)
{
  sw_listen (adw_style_manager_get_default (), "notify::dark", handler, widget);
  sw_listen (adw_style_manager_get_default (), "notify::high-contrast", handler, widget);
  sw_listen (gtk_settings_get_default (), "notify::gtk-xft-dpi", handler, widget);
}
