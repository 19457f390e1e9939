#include "ui/model/run/use-ids.h"

#include "engine/machine/describe.h"

#define MAX_LITERAL_CHARS 40

/* Goes through the uses in one rule's definition, in preorder, and names each. */
typedef struct
{
  SwUse use;
  GString *name;

  const SwUses *uses;
  SW_VECTOR (SwUseIter) stack;
  GHashTable *counts; /* of each name so far */
} Namer;

static Namer
namer_start (const SwUses *uses, SwUse rule)
{
  Namer namer = { .name = g_string_new (NULL),
                  .uses = uses,
                  .counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  sw_vector_push (&namer.stack, sw_uses_iterate (uses, rule));
  return namer;
}

static void
namer_clear (Namer *namer)
{
  g_string_free (namer->name, TRUE);
  sw_vector_clear (&namer->stack);
  g_hash_table_unref (namer->counts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Namer, namer_clear)

/* An operator goes by its kind, since its text changes with every edit inside it. */
static void
spell (GString *out, const SwExpr *expr)
{
  static const char *const kinds[] = {
    [SW_EXPR_JOIN] = "(join)",         [SW_EXPR_ALTERNATION] = "(choice)",
    [SW_EXPR_SEQUENCE] = "(sequence)", [SW_EXPR_AUGMENTED] = "(embedding)",
    [SW_EXPR_REPEAT] = "(repeat)",     [SW_EXPR_NEGATE] = "(!)",
    [SW_EXPR_NEGATE_KEY] = "(^)",      [SW_EXPR_SCANNER] = "(scanner)",
  };

  if (expr->kind == SW_EXPR_REFERENCE)
    g_string_append (out, expr->definition->name);
  else if (expr->kind == SW_EXPR_LITERAL)
    sw_describe_code (out, expr->span, " ", MAX_LITERAL_CHARS);
  else
    g_string_append (out, kinds[expr->kind]);
}

static gboolean
namer_next (Namer *namer)
{
  guint count;

  while (namer->stack.length > 0 && !sw_use_iter_next (&sw_vector_last (&namer->stack)))
    namer->stack.length--;
  if (namer->stack.length == 0)
    return FALSE;
  namer->use = sw_vector_last (&namer->stack).child;
  if (!sw_expr_is_rule (namer->use.expr))
    sw_vector_push (&namer->stack, sw_uses_iterate (namer->uses, namer->use));

  spell (g_string_truncate (namer->name, 0), namer->use.expr);
  count = GPOINTER_TO_UINT (g_hash_table_lookup (namer->counts, namer->name->str)) + 1;
  g_hash_table_insert (namer->counts, g_strdup (namer->name->str), GUINT_TO_POINTER (count));
  if (count > 1)
    g_string_append_printf (namer->name, "#%u", count);
  return TRUE;
}

char *
sw_use_dup_id (const SwUses *uses, guint32 use)
{
  SwUse outer = sw_uses_get_instance (uses, use);
  GString *id = g_string_new (outer.expr->definition->name);

  while (outer.number != use)
    {
      g_auto (Namer) namer = namer_start (uses, outer);

      while (namer_next (&namer) && namer.use.number != use
             && !(sw_expr_is_rule (namer.use.expr) && sw_use_holds (namer.use, use)))
        ;
      g_string_append_printf (id, "/%s", namer.name->str);
      outer = namer.use;
    }
  return g_string_free (id, FALSE);
}

/* If the id goes on with this name, moves past it. Only a rule can have more after it. */
static gboolean
skip_name (const char **rest, const char *name, SwUse use)
{
  gsize length = strlen (name);

  if (strncmp (*rest, name, length) != 0
      || ((*rest)[length] != '\0' && ((*rest)[length] != '/' || !sw_expr_is_rule (use.expr))))
    return FALSE;
  *rest += length;
  return TRUE;
}

guint32
sw_use_from_id (const SwUses *uses, const char *id)
{
  const SwUse *instance = uses->instances;
  const SwUse *end = instance + uses->n_instances;
  SwUse use;

  while (instance < end && !skip_name (&id, instance->expr->definition->name, *instance))
    instance++;
  if (instance == end)
    return SW_NONE;
  for (use = *instance; *id++ == '/';)
    {
      g_auto (Namer) namer = namer_start (uses, use);

      do
        if (!namer_next (&namer))
          return SW_NONE;
      while (!skip_name (&id, namer.name->str, namer.use));
      use = namer.use;
    }
  return use.number;
}
