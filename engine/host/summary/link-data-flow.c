/* Relates the statements of all actions: which variables are read, and which are fields of others.
 */
#include "engine/host/summary/summariser.h"

/* From the name of each record to the variables that are its fields, as a GArray. */
static GHashTable *
list_fields (const SwDataFlow *flow)
{
  GHashTable *fields =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  for (guint32 v = 0; v < flow->n_variables; v++)
    for (const char *name = flow->variables[v].name, *end = name;
         end != NULL && (end = strpbrk (end, ".-")) != NULL; end++)
      {
        g_autofree char *record = g_strndup (name, (gsize) (end - name));

        if (!g_hash_table_contains (fields, record))
          g_hash_table_insert (fields, g_strdup (record), g_array_new (FALSE, FALSE, sizeof v));
        g_array_append_val (g_hash_table_lookup (fields, record), v);
      }
  return fields;
}

static const GArray *
get_fields (const SwDataFlow *flow, GHashTable *fields, guint32 variable)
{
  const char *name = variable != SW_NONE ? flow->variables[variable].name : NULL;

  return name != NULL ? g_hash_table_lookup (fields, name) : NULL;
}

/* Whether the statements under a test store to a variable that it reads. */
static gboolean
guards_store (const SwFlowStatement *test, const SwFlowStatement *end, guint32 variable)
{
  for (const SwFlowStatement *at = test + 1; at < end; at++)
    if (at->guard == test->target && at->target == variable)
      return TRUE;
  return FALSE;
}

static void
note_reads (SwFlowVariable *variables, const SwFlowStatement *first, const SwFlowStatement *end)
{
  for (const SwFlowStatement *at = first; at < end; at++)
    for (guint32 r = 0; r < at->reads.length; r++)
      {
        guint32 read = at->reads.items[r];
        gboolean is_test = at->target != SW_NONE && variables[at->target].name == NULL;

        variables[read].is_read |= read != at->target && !(is_test && guards_store (at, end, read));
      }
}

/* Copies an action's statements to the arena. A store to a record is one to its fields too.
 * Code that is handed a record is taken to read those fields that the actions have no use for. */
static void
keep_action (SwArena *arena, const SwDataFlow *flow, GHashTable *fields, SwFlowAction *action)
{
  const SwFlowStatement *first = action->statements;
  const SwFlowStatement *end = first + action->n_statements;
  const SwFlowVariable *variables = flow->variables;
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (SwFlowStatement));

  for (const SwFlowStatement *at = first; at < end; at++)
    {
      const GArray *stored = get_fields (flow, fields, at->target);
      SwFlowStatement statement = *at;
      g_auto (SwIndices) reads = { 0 };

      for (guint32 r = 0; r < at->reads.length; r++)
        {
          guint32 read = at->reads.items[r];
          const GArray *parts = at->target == SW_NONE ? get_fields (flow, fields, read) : NULL;

          sw_vector_push (&reads, read);
          for (guint i = 0; parts != NULL && i < parts->len; i++)
            if (!variables[g_array_index (parts, guint32, i)].is_read)
              sw_vector_push (&reads, g_array_index (parts, guint32, i));
        }
      statement.reads = (SwList){
        .length = reads.length,
        .items = sw_arena_copy (arena, reads.items, reads.length * sizeof (guint32)),
      };
      g_array_append_val (kept, statement);
      for (guint i = 0;
           stored != NULL && !sw_flow_statement_reads (at, at->target) && i < stored->len; i++)
        {
          statement.target = g_array_index (stored, guint32, i);
          g_array_append_val (kept, statement);
        }
    }
  action->statements = sw_arena_copy (arena, kept->data, kept->len * sizeof (SwFlowStatement));
  action->n_statements = kept->len;
}

/* A record that the actions both overwrite and read as a whole is their own, with all its fields.
 */
static void
note_record_reads (const SwDataFlow *flow, SwFlowVariable *variables, GHashTable *fields,
                   const SwFlowAction *action)
{
  for (guint32 s = 0; s < action->n_statements; s++)
    {
      guint32 record = action->statements[s].target;
      const GArray *parts = get_fields (flow, fields, record);

      for (guint i = 0; parts != NULL && variables[record].is_read && i < parts->len; i++)
        variables[g_array_index (parts, guint32, i)].is_read = TRUE;
    }
}

void
sw_link_data_flow (SwEffects *effects, SwFlowAction *actions, SwFlowVariable *variables,
                   guint32 n_variables)
{
  g_autoptr (GHashTable) fields = NULL;

  effects->flow = (SwDataFlow){ actions, variables, n_variables };
  fields = list_fields (&effects->flow);
  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    note_reads (variables, actions[i].statements, actions[i].statements + actions[i].n_statements);
  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    keep_action (effects->arena, &effects->flow, fields, &actions[i]);
  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    note_record_reads (&effects->flow, variables, fields, &actions[i]);
}
