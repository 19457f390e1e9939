/* The reader of ABNF. Each rule is a definition, and the entry is built alone. */
#include "engine/base/spelling.h"
#include "engine/read/abnf/editor.h"
#include "engine/read/abnf/lower.h"
#include "engine/read/encoding.h"

#include <glib/gi18n-lib.h>

static SwAbnfRule *
find_entry (const SwAbnf *abnf, const char *name, GPtrArray *diagnostics)
{
  SwAbnfRule *rule = name != NULL ? sw_abnf_find_rule (abnf, name) : sw_abnf_choose_entry (abnf);

  if (rule != NULL && rule->body != NULL && !rule->is_core)
    return rule;

  SwNearestName nearest = sw_nearest_name_new (name);
  for (guint32 i = 0; i < abnf->defined.length; i++)
    sw_nearest_name_offer (&nearest, abnf->defined.items[i]->name);
  if (nearest.name != NULL)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("%s defines no rule “%s”; did you mean “%s”?"), abnf->source->path, name,
                        nearest.name);
  else
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("%s defines no rule “%s”"), abnf->source->path, name);
  return NULL;
}

/* Returns FALSE after adding an error. */
static gboolean
read_rules (SwAbnf *abnf, SwAbnfOrder *order, const SwReadOptions *options, GPtrArray *diagnostics)
{
  const char *nul = memchr (abnf->source->text, '\0', abnf->source->length);
  guint32 offset = nul != NULL ? (guint32) (nul - abnf->source->text) : 0;

  /* Comments may be in any encoding, so only a NUL is checked. */
  if (nul != NULL)
    return sw_check_encoding ((SwSpan){ abnf->source, offset, offset + 1 }, diagnostics);
  sw_abnf_parse (abnf, options->limits, diagnostics);
  if (abnf->defined.length == 0 && diagnostics->len == 0)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ abnf->source, 0, 0 },
                        _ ("expected a rule, as in: name = \"text\""));
  if (abnf->defined.length == 0 || (diagnostics->len > 0 && !options->is_for_editor))
    return FALSE;

  SwAbnfRule *entry = find_entry (abnf, options->entry, diagnostics);
  return entry != NULL && sw_abnf_order_init (order, abnf, entry, options->limits, diagnostics);
}

static SwReadResult
read_abnf (SwSource *source, const SwReadOptions *options)
{
  GPtrArray *diagnostics = sw_diagnostics_new ();
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autoptr (SwAbnf) abnf = sw_abnf_new (source, arena);
  g_auto (SwAbnfOrder) order = { 0 };
  gboolean is_read = read_rules (abnf, &order, options, diagnostics);
  /* An editor may build any rule. */
  g_autoptr (SwGrammarBuilder) builder = sw_grammar_builder_new (
      source, order.highest_key > G_MAXUINT8 || options->is_for_editor, options, diagnostics);

  sw_arena_retain (builder->arena, arena);
  builder->has_failed = !is_read;
  if (is_read)
    {
      /* A machine is not cut off by the cycles of rules that it does not reach. */
      gboolean unrolls = order.is_unrolled[order.entry->index] || options->is_for_editor;

      sw_abnf_lower (abnf, &order, unrolls ? options->notation.depth : 0, builder);
    }
  for (guint32 i = 0; i < abnf->comments.length; i++)
    sw_grammar_builder_add_comment (builder, abnf->comments.items[i]);
  if (options->is_for_editor)
    builder->file->symbols = sw_abnf_make_symbol_table (abnf);
  return (SwReadResult){ diagnostics, .file = sw_grammar_builder_finish (builder) };
}

/* Most specifications reach themselves or point to others, which is no fault of theirs. */
static GPtrArray *
outline_abnf (SwSource *source, const SwReadOptions *options)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autoptr (SwAbnf) abnf = sw_abnf_new (source, arena);
  g_auto (SwAbnfOrder) order = { 0 };

  return read_rules (abnf, &order, options, diagnostics) && order.is_regular ? sw_outline_new ()
                                                                             : NULL;
}

static char *
dup_heading (const char *path, const char *rule, G_GNUC_UNUSED SwHost host, guint n_states)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s: ABNF rule %s, %u state",
                                       "%s: ABNF rule %s, %u states", n_states),
                          path, rule, n_states);
}

const SwReader sw_abnf_reader = {
  .name = "abnf",
  .title = "ABNF",
  .tree = SW_TREE_GRAMMAR,
  .extensions = (const char *const[]){ "abnf", NULL },
  .outline = outline_abnf,
  .read = read_abnf,
  .dup_heading = dup_heading,
  .editor = &sw_abnf_editor_support,
};
