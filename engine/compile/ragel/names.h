/* The tree of what jumps and epsilon transitions can name: instances, uses of definitions, and
 * labels. Joins and scanners are in it too, with no text. Names are numbered in pre-order, which is
 * the order of entry points. Definitions without names in them are left out. */
#pragma once

#include "engine/compile/fsm/store.h"
#include "engine/compile/ragel/survey.h"

typedef enum
{
  SW_NAME_ROOT,
  SW_NAME_DEFINITION,
  SW_NAME_LABEL,
  SW_NAME_JOIN, /* as an entry, its state named final */
  SW_NAME_SCANNER,
} SwNameKind;

typedef struct
{
  SwNameKind kind;
  const char *text;
  gconstpointer maker; /* the root's definition, the label, or the expression */
  SwSpan span;
  guint32 parent; /* SW_NONE for a root */
  guint32 end;    /* its descendants come after it, up to here */
  gboolean is_entry;
  gboolean is_skipped; /* in the operand of {0}, which is not built */
  guint32 n_refs;      /* by epsilon transitions and as a join's start */
  guint32 n_closed;    /* those of them in scopes that the walk has left */
  guint32 start;       /* of a join; else SW_NONE */
  guint32 taken_for;   /* the name that Ragel gives its place: itself, unless it follows a {0} */
} SwName;

typedef struct
{
  SW_VECTOR (SwName) all;
  GHashTable *targets; /* from a jump's SwNamePath to its name, plus one */
  SwIndices epsilons;  /* the targets of those that are built, operands first */

  /*< private >*/
  SwStore *store;
  const SwSurvey *survey;
  GHashTable *by_text;
  SwIndices *scopes; /* by action: where it is embedded */
  guint n_actions;
} SwNames;

/* Reports each name that it cannot resolve. The first n_instances roots are entry points, and what
 * their actions jump to; with none, jumps are not resolved. */
void sw_names_init (SwNames *names, SwStore *store, const SwSpec *spec, const SwSurvey *survey,
                    const SwDefinition **roots, guint n_roots, guint n_instances);
void sw_names_clear (SwNames *names);

/* The last step of sw_names_init(), given the targets of the skipped epsilon transitions too. */
void sw_names_drift (SwNames *names, const SwIndices *all_epsilons, SwSpan zero_count);

/* Appends the texts from the root to the name, with '_' between them. */
void sw_names_append_path (const SwNames *names, guint32 name, GString *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwNames, sw_names_clear)
