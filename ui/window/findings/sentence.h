/* Shows the engine's sentences, which are written to follow "warning: " and quote the source in
 * backticks. */
#pragma once

#include <gtk/gtk.h>

/* The caller frees the markup. */
char *sw_sentence_dup_markup (const char *sentence);
/* NULL hides the label. */
void sw_label_show_sentence (GtkLabel *label, const char *sentence);
