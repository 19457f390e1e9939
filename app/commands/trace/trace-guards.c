#include "app/commands/trace/trace-guards.h"

#include "app/cli/report.h"
#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_GUARDS_SHOWN 3

/* A guarded part, and the expressions around it whose brackets are left to precedence. */
typedef struct
{
  SwSpan part;
  char *reading; /* the outermost of those with the brackets put in; NULL if there is none */
} Guard;

static gboolean
has_brackets (const SwExpr *expr)
{
  return expr->span.source->text[expr->span.start] == '('
         && expr->span.start < sw_expr_get_child (expr, 0)->span.start;
}

/* The path leads from a definition down to the embedding. Only what fits on its line is shown. */
static char *
dup_reading (const GPtrArray *path)
{
  const SwExpr *inner = path->pdata[path->len - 1];
  const char *text = inner->span.source->text;
  g_autoptr (GString) reading =
      g_string_new_len (text + inner->span.start, inner->span.end - inner->span.start);
  guint i = path->len - 1;

  for (; i > 0 && !has_brackets (inner); i--)
    {
      const SwExpr *outer = path->pdata[i - 1];

      if (outer->kind == SW_EXPR_SCANNER
          || memchr (text + outer->span.start, '\n', outer->span.end - outer->span.start) != NULL)
        break;
      g_string_prepend_c (reading, '(');
      g_string_prepend_len (reading, text + outer->span.start,
                            inner->span.start - outer->span.start);
      g_string_append_c (reading, ')');
      g_string_append_len (reading, text + inner->span.end, outer->span.end - inner->span.end);
      inner = outer;
    }
  return i < path->len - 1 ? sw_printable (reading->str, reading->len) : NULL;
}

static void
find_guards (const SwExpr *expr, guint32 action, GPtrArray *path, GArray *guards)
{
  g_ptr_array_add (path, (gpointer) expr);
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].kind == SW_EMBED_CONDITION
        && expr->augmented.embeddings[i].action->index == action)
      {
        Guard guard = { expr->augmented.operand->span,
                        guards->len < MAX_GUARDS_SHOWN ? dup_reading (path) : NULL };

        g_array_append_val (guards, guard);
        break;
      }
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    find_guards (sw_expr_get_child (expr, i), action, path, guards);
  g_ptr_array_set_size (path, (int) path->len - 1);
}

/* `when` binds tightly, so a condition often guards less than its author thinks. */
static void
print_guards (const SwSpec *spec, const SwEffects *effects, guint32 action)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  g_autoptr (GArray) guards = g_array_new (FALSE, FALSE, sizeof (Guard));
  const char *id = effects->choices[effects->actions[action].condition].id;

  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    find_guards (spec->definitions[i]->expr, action, path, guards);
  for (guint i = 0; i < guards->len; i++)
    {
      const Guard *guard = &g_array_index (guards, Guard, i);
      g_autofree char *reading = guard->reading;
      g_autofree char *message =
          reading != NULL
              ? g_strdup_printf (_ ("%s guards just this part: Ragel reads `%s`"), id, reading)
              : g_strdup_printf (_ ("%s guards just this part"), id);

      if (guards->len <= MAX_GUARDS_SHOWN)
        sw_report (stdout, SW_SEVERITY_NOTE, guard->part, message);
    }
}

void
sw_print_last_guards (const SwSpec *spec, const SwRunSetup *setup, const SwResult *result)
{
  const SwMachine *machine = setup->effects->machine;
  const SwChoice *choices = setup->effects->choices;
  guint32 set = SW_NONE;
  SwKey key;

  if (result->choice != SW_NONE && choices[result->choice].kind == SW_CHOICE_CONDITION)
    print_guards (spec, setup->effects, choices[result->choice].action);
  if (result->verdict == SW_VERDICT_REJECTED && result->last_state != machine->error
      && sw_input_read_keys (setup->input, result->last_p, &key, 1) == 1)
    set = sw_machine_find_conditions (machine, result->last_state, key);
  for (guint32 i = 0;
       set != SW_NONE && i < machine->lists[machine->condition_sets[set].actions].length; i++)
    print_guards (spec, setup->effects,
                  machine->lists[machine->condition_sets[set].actions].items[i]);
}
