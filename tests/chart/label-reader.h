/* Parses the text of a state chart's label, in a machine of bytes with no conditions. */
#pragma once

#include "ui/chart/states/layered.h"

/* The only classes that it knows besides the built-in ones. */
#define LABEL_CLASSES "hex = digit | [a-f]; word = alnum | '_' | '-';"
#define KEY_EOF 256

typedef struct
{
  guint8 has[KEY_EOF + 1];
} KeySet;

typedef struct
{
  const SwChartLabel *written;
  const SwChartRow *row;
  char *text;      /* its lines, joined */
  gboolean is_cut; /* it has an ellipsis, so the rest means nothing */
  GArray *steps;   /* a KeySet for each edge of a chain, and otherwise one */
  guint period;    /* the steps in a round of a repeat, or 1 */
  guint min_steps;
  gboolean takes_rest; /* DEF, else, or on failure */
  GStrv actions;       /* with their signs */
} Label;

Label *read_label (const SwMachine *machine, const SwChartLabel *written);
void label_free (Label *label);

static inline gboolean
label_takes (const Label *label, guint step, int key)
{
  return g_array_index (label->steps, KeySet, step).has[key];
}

/* Both give the names of the user's actions, each followed by a space. */
char *label_dup_actions (const Label *label, const SwMachine *machine, guint step);
char *dup_user_actions (const SwMachine *machine, guint32 list);
