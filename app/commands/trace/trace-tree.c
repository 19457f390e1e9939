/* A tree has millions of nodes but few uses, so the fixed parts of a line are made once for each.
 */
#include "app/commands/trace/trace-tree.h"

#include "app/cli/json-line.h"
#include "app/cli/report.h"
#include "engine/base/columns.h"
#include "engine/base/decimal.h"
#include "engine/base/interner.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

#define FLUSH_SIZE 65536
#define MAX_KEYS_SHOWN 48
/* Past this depth, the depth is given as a number. */
#define MAX_INDENT 40

/* The text of a line before its offsets, and after them. */
typedef struct
{
  GString *head;
  GString *tail;
} Phrase;

typedef struct
{
  const SwParseTree *tree;
  SwInput *input; /* NULL for JSON */
  GString *out;
  SwInterner numbers;
  SW_VECTOR (Phrase) phrases;
  guint offset_width;
  const char *dim;
  const char *plain;
} Printer;

static void
append (GString *out, const GString *text)
{
  g_string_append_len (out, text->str, (gssize) text->len);
}

static void
flush (Printer *self, gsize min_size)
{
  if (self->out->len < min_size)
    return;
  fwrite (self->out->str, 1, self->out->len, stdout);
  g_string_truncate (self->out, 0);
}

/* Where an ambiguous node's rule is used, which tells it from its rivals. NULL for other nodes. */
static char *
dup_use (const SwParseTree *tree, const SwParseNode *node)
{
  GString *place;

  if (!node->is_ambiguous || node->kind != SW_PARSE_RULE)
    return NULL;
  place = g_string_new (NULL);
  sw_describe_place (place, tree->compilation->machine,
                     sw_uses_get (tree->compilation->uses, node->index).expr->span);
  return g_string_free (place, FALSE);
}

static void
make_json_phrase (const SwParseTree *tree, const SwParseNode *node, Phrase phrase)
{
  g_autofree char *name = sw_parse_node_dup_name (tree, node);
  g_autofree char *use = dup_use (tree, node);
  SwSpan span = sw_parse_node_get_definition (tree, node);

  sw_json_begin_object (phrase.head, NULL);
  sw_json_add_string (phrase.head, "rule", node->kind <= SW_PARSE_TOKEN ? name : NULL);
  g_string_append (phrase.head, ",\"start\":");

  g_string_append (phrase.tail, ",\"depth\":");
  sw_append_int (phrase.tail, node->depth);
  sw_json_add_string (phrase.tail, "file", span.source != NULL ? span.source->path : NULL);
  if (span.source != NULL)
    sw_json_add_int (phrase.tail, "line", sw_span_get_position (span).line);
  else
    sw_json_add_string (phrase.tail, "line", NULL);
  sw_json_add_flag (phrase.tail, "token", node->kind == SW_PARSE_TOKEN);
  if (node->kind == SW_PARSE_TOKEN)
    sw_json_add_string (
        phrase.tail, "mode",
        sw_uses_get_instance (tree->compilation->uses, node->index).expr->definition->name);
  sw_json_add_optional (phrase.tail, "capture", node->kind == SW_PARSE_CAPTURE ? name : NULL);
  sw_json_add_flag (phrase.tail, "open", node->is_open);
  sw_json_add_flag (phrase.tail, "ambiguous", node->is_ambiguous);
  sw_json_add_optional (phrase.tail, "use", use);
  g_string_append (phrase.tail, "}\n");
}

static gboolean
is_in_ambiguous (const SwParseTree *tree, const SwParseNode *node)
{
  return node->is_ambiguous && node->parent != SW_NONE && tree->nodes[node->parent].is_ambiguous;
}

static void
make_text_phrase (const Printer *self, const SwParseNode *node, Phrase phrase)
{
  g_autofree char *use = is_in_ambiguous (self->tree, node) ? NULL : dup_use (self->tree, node);
  /* Translators: a line and column, after the name of a rule. */
  g_autofree char *used = use != NULL ? g_strdup_printf (_ ("used at %s"), use) : NULL;
  const char *notes[] = {
    node->kind == SW_PARSE_TOKEN ? _ ("token") : NULL,
    node->kind == SW_PARSE_UNKNOWN ? _ ("from a state that is no entry point") : NULL,
    node->is_open ? _ ("unfinished") : NULL,
    node->is_ambiguous ? _ ("ambiguous") : NULL,
    used,
  };
  g_autofree char *name = sw_parse_node_dup_name (self->tree, node);

  g_string_printf (phrase.head, "%s%*s", self->plain, 2 * MIN (node->depth, MAX_INDENT) + 2, "");
  if (node->depth > MAX_INDENT)
    g_string_append_printf (phrase.head, "[%u] ", node->depth);
  g_string_append (phrase.head, sw_style (stdout, node->kind == SW_PARSE_CAPTURE ? SW_STYLE_NOTE
                                                  : node->is_ambiguous           ? SW_STYLE_WARNING
                                                                                 : SW_STYLE_BOLD));
  g_string_append_printf (phrase.head, node->kind == SW_PARSE_CAPTURE ? _ ("captured by %s") : "%s",
                          name);
  g_string_append (phrase.head, self->plain);
  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    if (notes[i] != NULL && phrase.tail->len == 0)
      g_string_append_printf (phrase.tail, "  %s%s", self->dim, notes[i]);
    else if (notes[i] != NULL)
      g_string_append_printf (phrase.tail, ", %s", notes[i]);
  g_string_append_printf (phrase.tail, "%s\n", phrase.tail->len > 0 ? self->plain : "");
}

static Phrase
get_phrase (Printer *self, const SwParseNode *node)
{
  const guint32 words[] = { node->index,
                            (guint32) node->depth << 6 | is_in_ambiguous (self->tree, node) << 5
                                | node->kind << 2 | node->is_open << 1 | node->is_ambiguous };
  guint32 number = sw_interner_add (&self->numbers, words, G_N_ELEMENTS (words));

  if (number == self->phrases.length)
    {
      Phrase phrase = { g_string_new (NULL), g_string_new (NULL) };

      if (self->input != NULL)
        make_text_phrase (self, node, phrase);
      else
        make_json_phrase (self->tree, node, phrase);
      sw_vector_push (&self->phrases, phrase);
    }
  return self->phrases.items[number];
}

static void
printer_clear (Printer *self)
{
  flush (self, 0);
  for (guint32 i = 0; i < self->phrases.length; i++)
    {
      g_string_free (self->phrases.items[i].head, TRUE);
      g_string_free (self->phrases.items[i].tail, TRUE);
    }
  sw_vector_clear (&self->phrases);
  sw_interner_clear (&self->numbers);
  g_string_free (self->out, TRUE);
}

/* What a line says of its node's keys. A rule and its only child have the same. */
typedef struct
{
  GString *offsets;
  GString *text;
} Extent;

static void
spell_extent (const Printer *self, const SwParseNode *node, Extent extent)
{
  g_string_assign (extent.offsets, self->dim);
  sw_append_padded_int (extent.offsets, node->start, self->offset_width);
  sw_append_padded_int (extent.offsets, node->end, self->offset_width + 1);
  g_string_truncate (extent.text, 0);
  if (node->is_repeated)
    sw_append_int (g_string_append (extent.text, " × "), node->end - node->start);
  g_string_append (extent.text, "  “");
  sw_input_append_excerpt (extent.text, self->input, self->tree->compilation->machine, node->start,
                           node->end, MAX_KEYS_SHOWN);
  g_string_append (extent.text, "”");
}

static void
print_lines (Printer *self)
{
  const SwParseNode *nodes = self->tree->nodes;
  g_autoptr (GString) offsets = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (const SwParseNode *node = nodes;
       node < nodes + self->tree->n_nodes && !ferror_unlocked (stdout); node++)
    {
      Phrase phrase = get_phrase (self, node);

      if (node == nodes || node->start != node[-1].start || node->end != node[-1].end
          || node->is_repeated != node[-1].is_repeated)
        spell_extent (self, node, (Extent){ offsets, text });
      append (self->out, offsets);
      append (self->out, phrase.head);
      append (self->out, text);
      append (self->out, phrase.tail);
      flush (self, FLUSH_SIZE);
    }
}

void
sw_print_tree (const SwParseTree *tree, SwInput *input)
{
  Printer self = { tree, input, g_string_new (NULL), .dim = sw_style (stdout, SW_STYLE_DIM),
                   .plain = sw_style (stdout, SW_STYLE_PLAIN) };

  sw_append_int (self.out, sw_input_get_length (input));
  self.offset_width = MAX (MAX (self.out->len, sw_text_count_columns (_ ("start"), -1)),
                           sw_text_count_columns (_ ("end"), -1));
  g_string_printf (self.out, "%s%*s%s %*s%s  %s%s\n", self.dim,
                   (int) (self.offset_width - sw_text_count_columns (_ ("start"), -1)), "",
                   _ ("start"), (int) (self.offset_width - sw_text_count_columns (_ ("end"), -1)),
                   "", _ ("end"), _ ("rule"), self.plain);
  print_lines (&self);
  printer_clear (&self);
  if (tree->is_partial)
    puts (_ ("A rule can begin at too many places to list, so some ambiguous nodes are left out."));
}

static void
print_object (Printer *self, Phrase phrase, const GString *offsets)
{
  append (self->out, phrase.head);
  append (self->out, offsets);
  append (self->out, phrase.tail);
  flush (self, FLUSH_SIZE);
}

static void
spell_offsets (GString *offsets, guint32 start, guint32 end)
{
  sw_append_int (g_string_truncate (offsets, 0), start);
  g_string_append (offsets, ",\"end\":");
  sw_append_int (offsets, end);
}

/* A repeated node, with those inside it, is spelled out once for each key. */
void
sw_print_tree_as_json (const SwParseTree *tree)
{
  Printer self = { tree, .out = g_string_new (NULL) };
  g_autoptr (GString) offsets = g_string_new (NULL);
  SW_VECTOR (Phrase) chain = { 0 };

  for (guint32 i = 0; i < tree->n_nodes && !ferror_unlocked (stdout); i += chain.length)
    {
      const SwParseNode *node = &tree->nodes[i];
      guint32 n_matches = node->is_repeated ? node->end - node->start : 1;

      sw_vector_resize (&chain, node->is_repeated ? node->after - i : 1);
      for (guint32 j = 0; j < chain.length; j++)
        chain.items[j] = get_phrase (&self, &node[j]);
      for (guint32 start = node->start; start < node->start + n_matches; start++)
        {
          spell_offsets (offsets, start, node->is_repeated ? start + 1 : node->end);
          for (guint32 j = 0; j < chain.length; j++)
            print_object (&self, chain.items[j], offsets);
        }
    }
  sw_vector_clear (&chain);
  printer_clear (&self);
}
