#include "engine/read/abnf/rules.h"

static const struct
{
  const char *name;
  guint n_ranges;
  SwRange ranges[3];
} core_rules[] = {
  { "ALPHA", 2, { { 'A', 'Z' }, { 'a', 'z' } } },
  { "BIT", 1, { { '0', '1' } } },
  { "CHAR", 1, { { 1, 127 } } },
  { "CR", 1, { { '\r', '\r' } } },
  { "CRLF", 2, { { '\r', '\r' }, { '\n', '\n' } } }, /* in a row */
  { "CTL", 2, { { 0, 31 }, { 127, 127 } } },
  { "DIGIT", 1, { { '0', '9' } } },
  { "DQUOTE", 1, { { '"', '"' } } },
  { "HEXDIG", 3, { { '0', '9' }, { 'A', 'F' }, { 'a', 'f' } } },
  { "HTAB", 1, { { '\t', '\t' } } },
  { "LF", 1, { { '\n', '\n' } } },
  { "LWSP", 0, { { 0, 0 } } }, /* no literal */
  { "OCTET", 1, { { 0, 255 } } },
  { "SP", 1, { { ' ', ' ' } } },
  { "VCHAR", 1, { { '!', '~' } } },
  { "WSP", 2, { { '\t', '\t' }, { ' ', ' ' } } },
};

SwAbnf *
sw_abnf_new (SwSource *source, SwArena *arena)
{
  SwAbnf *abnf = g_new0 (SwAbnf, 1);

  abnf->source = source;
  abnf->arena = arena;
  abnf->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return abnf;
}

void
sw_abnf_free (SwAbnf *abnf)
{
  sw_vector_clear (&abnf->rules);
  sw_vector_clear (&abnf->defined);
  sw_vector_clear (&abnf->mentions);
  sw_vector_clear (&abnf->comments);
  g_hash_table_unref (abnf->by_name);
  g_free (abnf);
}

SwAbnfRule *
sw_abnf_find_rule (const SwAbnf *abnf, const char *name)
{
  g_autofree char *key = g_ascii_strdown (name, -1);

  return g_hash_table_lookup (abnf->by_name, key);
}

SwAbnfRule *
sw_abnf_ensure_rule (SwAbnf *abnf, const char *name, SwSpan mention)
{
  SwAbnfRule *rule = sw_abnf_find_rule (abnf, name);

  if (rule != NULL)
    return rule;
  rule = sw_arena_new0 (abnf->arena, SwAbnfRule, 1);
  *rule = (SwAbnfRule){ abnf->rules.length, sw_arena_strdup (abnf->arena, name), mention,
                        .span = mention };
  sw_vector_push (&abnf->rules, rule);
  g_hash_table_insert (abnf->by_name, g_ascii_strdown (name, -1), rule);
  return rule;
}

SwAbnfNode *
sw_abnf_add_node (SwAbnf *abnf, SwAbnfNode node)
{
  return sw_arena_copy (abnf->arena, &node, sizeof node);
}

static SwAbnfNode *
add_reference (SwAbnf *abnf, const char *name, SwSpan span, SwAbnfNode *next)
{
  return sw_abnf_add_node (abnf, (SwAbnfNode){ SW_ABNF_REFERENCE, span, .next = next,
                                               .rule = sw_abnf_ensure_rule (abnf, name, span) });
}

/* *(WSP / CRLF WSP) */
static SwAbnfNode *
add_linear_space (SwAbnf *abnf, SwSpan span)
{
  SwAbnfNode *line = add_reference (abnf, "CRLF", span, add_reference (abnf, "WSP", span, NULL));
  SwAbnfNode *fold =
      sw_abnf_add_node (abnf, (SwAbnfNode){ SW_ABNF_SEQUENCE, span, .first_child = line });
  SwAbnfNode *either = sw_abnf_add_node (
      abnf,
      (SwAbnfNode){ SW_ABNF_UNION, span, .first_child = add_reference (abnf, "WSP", span, fold) });

  return sw_abnf_add_node (
      abnf, (SwAbnfNode){ SW_ABNF_REPEAT, span, .max = SW_NONE, .first_child = either });
}

static SwAbnfNode *
add_core_literal (SwAbnf *abnf, guint core, SwSpan span)
{
  const SwRange *ranges = core_rules[core].ranges;
  guint n_sets = g_str_equal (core_rules[core].name, "CRLF") ? 2 : 1;
  SwKeySet *sets = sw_arena_new0 (abnf->arena, SwKeySet, n_sets);

  for (guint i = 0; i < n_sets; i++)
    sets[i] = (SwKeySet){ ranges + i, core_rules[core].n_ranges / n_sets, .span = span };
  return sw_abnf_add_node (abnf,
                           (SwAbnfNode){ SW_ABNF_LITERAL, span, .sets = sets, .n_sets = n_sets });
}

/* RFCs often list a core rule as prose that points to RFC 5234. One that the file has no part in is
 * built in. */
static void
complete_core_rule (SwAbnf *abnf, SwAbnfRule *rule, guint core)
{
  if (rule->body != NULL && rule->body->kind != SW_ABNF_PROSE)
    return;

  SwSpan span = rule->body != NULL ? rule->body->span : rule->name_span;
  if (core_rules[core].n_ranges == 0)
    {
      rule->body = add_linear_space (abnf, span);
      return;
    }
  rule->is_core = rule->body == NULL && rule->last_extension == NULL;
  if (rule->is_core)
    {
      rule->name = core_rules[core].name;
      rule->name_span = rule->span = span = (SwSpan){ 0 };
    }
  rule->body = add_core_literal (abnf, core, span);
}

void
sw_abnf_add_core_rules (SwAbnf *abnf)
{
  for (guint32 i = 0; i < abnf->rules.length; i++)
    for (guint core = 0; core < G_N_ELEMENTS (core_rules); core++)
      if (g_ascii_strcasecmp (abnf->rules.items[i]->name, core_rules[core].name) == 0)
        complete_core_rule (abnf, abnf->rules.items[i], core);
}

const char **
sw_abnf_list_core_rules (void)
{
  const char **names = g_new0 (const char *, G_N_ELEMENTS (core_rules) + 1);

  for (guint i = 0; i < G_N_ELEMENTS (core_rules); i++)
    names[i] = core_rules[i].name;
  return names;
}
