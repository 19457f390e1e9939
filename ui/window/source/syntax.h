/* GtkSourceView's languages and colours, as far as this program uses them. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Starts that library, before any buffer is made. */
void sw_syntax_init (void);

/* For the system's style as it is now. */
GtkSourceStyleScheme *sw_syntax_get_scheme (void);
/* NULL for a table of plain text. The first call reads every language that is installed. */
GtkSourceLanguage *sw_syntax_find_language (const char *file_name, gboolean is_host_code);
