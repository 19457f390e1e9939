/* Spells names and labels so that Mermaid draws them, and its reader gives them back unchanged. */
#pragma once

#include "engine/compile/compilation.h"

typedef struct
{
  GString *out;
  guint depth;
  gboolean has_accepting; /* a run may not end in every state */
  GHashTable *ids;        /* each that is taken → the last number that was put after it */
  GHashTable *events;     /* those that a label has named */
} SwMermaidText;

/* An arrow's label in the making. All of it may be missing. */
typedef struct
{
  const char *event;
  const char *guard;
  gboolean is_else;
  GPtrArray *actions; /* of their names; may be NULL */
} SwMermaidLabel;

/* Writes the header, and what holds for the whole machine. */
void sw_mermaid_text_init (SwMermaidText *text, const SwCompilation *compilation);
void sw_mermaid_text_clear (SwMermaidText *text);

/* Whether Mermaid takes the name as it is, for a state. */
gboolean sw_mermaid_is_id (const char *name);
/* A new identifier that is as like the name as can be. The text owns it. */
const char *sw_mermaid_text_make_id (SwMermaidText *text, const char *name);

void sw_mermaid_text_add_line (SwMermaidText *text, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Declares a state, with its title unless that is NULL. */
void sw_mermaid_text_add_state (SwMermaidText *text, const char *id, const char *title);
void sw_mermaid_text_add_arrow (SwMermaidText *text, const char *source, const char *target,
                                SwMermaidLabel label);
/* A line in a state's box: a keyword such as “entry” or “on”, and a label. */
void sw_mermaid_text_add_behaviour (SwMermaidText *text, const char *id, const char *keyword,
                                    SwMermaidLabel label);
/* Each line of prose after a prefix. */
void sw_mermaid_text_add_prose (SwMermaidText *text, const char *prefix, const char *prose);
/* It does nothing if all states are. */
void sw_mermaid_text_mark_accepting (SwMermaidText *text, const char *id);
/* Lists the events that no arrow takes, so that an input may still hold them. */
void sw_mermaid_text_add_unused_events (SwMermaidText *text, const SwMachine *machine);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwMermaidText, sw_mermaid_text_clear)
