#include "ui/window/toolkit.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define EMPTY_THEME "Adwaita-empty"
#define MEGABYTE ((gsize) 1 << 20)
/* What a window takes to start. */
#define FIRST_HEAP (24 * MEGABYTE)

static void
tune_heap (void)
{
#ifdef __GLIBC__
  /* A heap for each thread would reserve a gigabyte that a build may need under `ulimit -v`. */
  mallopt (M_ARENA_MAX, 2);
  /* Each frame takes and frees a picture of the window, and fresh pages cost more than painting. */
  mallopt (M_MMAP_THRESHOLD, 32 * MEGABYTE);

  mallopt (M_TRIM_THRESHOLD, 64 * MEGABYTE);

  /* A dozen large pages in place of thousands of faults, where the system has them on request. */
  char *heap = g_malloc (FIRST_HEAP);
  gsize offset = (gsize) heap % getpagesize ();
  madvise (heap - offset, FIRST_HEAP, MADV_HUGEPAGE);
  g_free (heap);
#endif
}

/* GTK parses a whole theme as it makes its settings, which libadwaita then drops for this empty
 * one. libadwaita must not see the variable, or it would leave out its own style. */
static void
skip_default_theme (void)
{
  if (g_getenv ("GTK_THEME") != NULL
      || !g_resources_get_info ("/org/gtk/libgtk/theme/" EMPTY_THEME "/gtk.css", 0, NULL, NULL,
                                NULL))
    return;
  g_setenv ("GTK_THEME", EMPTY_THEME, FALSE);
  gtk_settings_get_default ();
  g_unsetenv ("GTK_THEME");
}

/* The chart and the tape are painted with cairo, so OpenGL would only lengthen the start and, with
 * no graphics card, every frame. The user's own settings win. */
gboolean
sw_toolkit_open_display (void)
{
  tune_heap ();
  if (g_getenv ("GSK_RENDERER") == NULL)
    {
      g_setenv ("GSK_RENDERER", "cairo", FALSE);
      if (gtk_get_minor_version () < 16)
        g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
    }
  gtk_disable_setlocale ();
  if (!gtk_init_check ())
    return FALSE;
  skip_default_theme ();
  return TRUE;
}

/* The theme's properties that say where it looks. */
static const char *const icon_paths[] = { "search-path", "resource-path" };

static void
put_back (GtkIconTheme *icons, const char *property, GStrv held)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) added = NULL;

  g_object_get (icons, property, &added, NULL);
  g_strv_builder_addv (builder, (const char **) held);
  g_strv_builder_addv (builder, (const char **) added);

  g_auto (GStrv) all = g_strv_builder_end (builder);
  g_object_set (icons, property, all, NULL);
}

static gpointer
read_icons (gpointer icons)
{
  gtk_icon_theme_has_icon (icons, "open-menu-symbolic");
  g_object_unref (icons);
  return NULL;
}

void
sw_toolkit_start_libraries (void (*start) (gpointer data), gpointer data)
{
  GtkIconTheme *icons = gtk_icon_theme_get_for_display (gdk_display_get_default ());
  GStrv held[G_N_ELEMENTS (icon_paths)];

  for (guint i = 0; i < G_N_ELEMENTS (icon_paths); i++)
    {
      g_object_get (icons, icon_paths[i], &held[i], NULL);
      g_object_set (icons, icon_paths[i], (const char *[]){ NULL }, NULL);
    }
  start (data);
  for (guint i = 0; i < G_N_ELEMENTS (icon_paths); i++)
    {
      put_back (icons, icon_paths[i], held[i]);
      g_strfreev (held[i]);
    }
  g_thread_unref (g_thread_new ("icons", read_icons, g_object_ref (icons)));
}
