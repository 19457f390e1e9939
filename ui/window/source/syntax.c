#include "ui/window/source/syntax.h"

#include "engine/compile/compile.h"

#include <adwaita.h>

#define LIGHT_SCHEME "Adwaita"
#define DARK_SCHEME "Adwaita-dark"

void
sw_syntax_init (void)
{
  gtk_source_init ();
  gtk_source_language_manager_prepend_search_path (
      gtk_source_language_manager_get_default (),
      "resource:///org/statewalk/Statewalk/language-specs");
}

GtkSourceStyleScheme *
sw_syntax_get_scheme (void)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  return gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                     is_dark ? DARK_SCHEME : LIGHT_SCHEME);
}

GtkSourceLanguage *
sw_syntax_find_language (const char *file_name, gboolean is_host_code)
{
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default ();
  g_autofree char *name = g_ascii_strdown (file_name, -1);
  const char *notation = sw_path_find_notation (file_name);
  /* A language has the name of its notation. */
  const char *id = notation != NULL ? notation : "ragel";

  if (is_host_code)
    return gtk_source_language_manager_guess_language (languages, file_name, NULL);
  if (g_str_has_suffix (name, ".json"))
    id = "json";
  else if (g_str_has_suffix (name, ".md") || g_str_has_suffix (name, ".markdown"))
    id = "markdown-mermaid";
  return gtk_source_language_manager_get_language (languages, id);
}
