#include "engine/fix/propose/proposer.h"

static guint
hash_span (gconstpointer key)
{
  const SwSpan *span = key;

  return span->start * 31 + span->end;
}

static gboolean
spans_equal (gconstpointer a, gconstpointer b)
{
  return sw_span_equal (*(const SwSpan *) a, *(const SwSpan *) b);
}

static void
add_mention (SwProposer *self, gconstpointer named, const SwExpr *expr)
{
  GPtrArray *exprs = g_hash_table_lookup (self->mentions, named);

  if (exprs == NULL)
    g_hash_table_insert (self->mentions, (gpointer) named, exprs = g_ptr_array_new ());
  g_ptr_array_add (exprs, (gpointer) expr);
}

static void
index_expr (SwProposer *self, const SwExpr *expr)
{
  g_hash_table_insert (self->exprs, (gpointer) &expr->span, (gpointer) expr);
  if (expr->kind == SW_EXPR_REFERENCE)
    add_mention (self, expr->definition, expr);
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *embedding = &expr->augmented.embeddings[i];

      g_hash_table_insert (self->hosts, (gpointer) &embedding->span, (gpointer) expr);
      add_mention (self, embedding->action, expr);
    }
  for (guint i = 0; expr->kind == SW_EXPR_SCANNER && i < expr->scanner.n_patterns; i++)
    add_mention (self, expr->scanner.patterns[i].action, expr);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    {
      self->parents[sw_expr_get_child (expr, i)->index] = expr;
      index_expr (self, sw_expr_get_child (expr, i));
    }
}

SwProposer *
sw_proposer_new (const SwCompilation *compilation)
{
  const SwSpec *spec = compilation->spec;
  SwProposer *self = g_new (SwProposer, 1);

  *self = (SwProposer){
    .compilation = compilation,
    .quoter = { compilation->machine, g_string_chunk_new (256) },
    .parents = g_new0 (const SwExpr *, spec != NULL ? spec->n_exprs : 0),
    .exprs = g_hash_table_new (hash_span, spans_equal),
    .hosts = g_hash_table_new (hash_span, spans_equal),
    .names = g_hash_table_new (hash_span, spans_equal),
    .mentions = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
  };
  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];

      if (definition->is_builtin || definition->is_imported)
        continue;
      g_hash_table_insert (self->names, (gpointer) &definition->name_span, (gpointer) definition);
      index_expr (self, definition->expr);
    }
  return self;
}

void
sw_proposer_free (SwProposer *self)
{
  g_string_chunk_free (self->quoter.strings);
  g_free (self->parents);
  g_hash_table_unref (self->exprs);
  g_hash_table_unref (self->hosts);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->mentions);
  g_free (self);
}

SwEdit *
sw_propose (SwProposer *self, guint aims, const char *title, ...)
{
  va_list values;
  SwEdit *edit;

  va_start (values, title);
  edit = sw_edit_new (g_strdup_vprintf (title, values));
  va_end (values);
  edit->aims = aims;
  g_ptr_array_add (self->edits, edit);
  return edit;
}

SwSpan
sw_proposer_get_place (const SwProposer *self, guint index)
{
  const GArray *places = self->finding->places;

  return index < places->len ? g_array_index (places, SwRelatedPlace, index).span : (SwSpan){ 0 };
}

const SwExpr *
sw_proposer_find_expr (const SwProposer *self, SwSpan span)
{
  return g_hash_table_lookup (self->exprs, &span);
}

const SwExpr *
sw_proposer_get_parent (const SwProposer *self, const SwExpr *expr)
{
  return self->parents[expr->index];
}

const SwDefinition *
sw_proposer_find_name (const SwProposer *self, SwSpan span)
{
  return g_hash_table_lookup (self->names, &span);
}

const SwEmbedding *
sw_proposer_find_embedding (const SwProposer *self, SwSpan span, const SwExpr **host)
{
  *host = g_hash_table_lookup (self->hosts, &span);
  for (guint i = 0; *host != NULL && i < (*host)->augmented.n_embeddings; i++)
    if (sw_span_equal ((*host)->augmented.embeddings[i].span, span))
      return &(*host)->augmented.embeddings[i];
  return NULL;
}

const GPtrArray *
sw_proposer_get_mentions (const SwProposer *self, gconstpointer named)
{
  return g_hash_table_lookup (self->mentions, named);
}
