/* A short list under a heading, filled anew after each change. With no rows it hides.
 *
 * It has no GListModel, since most of its items change at every step. A list bound to one would
 * make their rows again, which takes longer than a frame and drops the keyboard's focus. This
 * reuses them.
 *
 * Signals: "activated", after a row's action; "toggled", to be filled with more or fewer rows. */
#pragma once

#include <adwaita.h>

typedef struct
{
  const char *name; /* NULL for none */
  GVariant *target; /* floating, or NULL */
} SwRowCommand;

/* All text is plain. Only text is needed. */
typedef struct
{
  const char *text;
  const char *actions; /* the end of text that names actions, and takes their colour */
  const char *detail;  /* at the end, fainter */
  const char *tooltip;
  const char *style; /* a class of style.css */
  gboolean wraps;    /* where other text would be cut off */
  SwRowCommand command;

  const char *button_icon;
  const char *button_title;
  const char *button_style;
  SwRowCommand button_command;
} SwSectionRow;

#define SW_TYPE_SECTION (sw_section_get_type ())
G_DECLARE_FINAL_TYPE (SwSection, sw_section, SW, SECTION, GtkBox)

/* Starts over. The title may be NULL. */
void sw_section_begin (SwSection *self, const char *title);
void sw_section_add (SwSection *self, const SwSectionRow *row);
/* A last row that says how many were left out, if any. */
void sw_section_add_rest (SwSection *self, guint n_left_out);
/* A long list shows only its first few rows, until the user asks for all. The first says how many
 * to add; the second adds the row that asks for more or fewer, if the list is long. */
guint sw_section_count_shown (SwSection *self, guint n_all, guint n_few);
void sw_section_add_toggle (SwSection *self, guint n_all, guint n_few);
void sw_section_end (SwSection *self);

void sw_section_activate_first (SwSection *self);
