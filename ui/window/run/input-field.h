/* Lets a GtkEntry hold an input of any length. GTK cuts an entry's text at 65,534 bytes without any
 * warning, and is slow long before that. So a long insertion is folded: the entry shows a
 * placeholder such as “⟪70000 characters⟫”, which is edited as one character. */
#pragma once

#include <gtk/gtk.h>

void sw_input_field_attach (GtkEditable *entry);
void sw_input_field_set_text (GtkEditable *entry, const char *text);
/* With every fold opened. The caller frees it. */
char *sw_input_field_dup_text (GtkEditable *entry);
