#include "engine/check/report/finding.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const struct
{
  const char *name;
  const char *title;
} kinds[SW_N_FINDING_KINDS] = {
  [SW_FINDING_AMBIGUOUS_PARSE] = { "ambiguous-parse", N_ ("Ambiguous parse") },
  [SW_FINDING_STRAY_ACTION] = { "stray-action", N_ ("Stray action") },
  [SW_FINDING_SWALLOWED_TERMINATOR] = { "swallowed-terminator", N_ ("Swallowed terminator") },
  [SW_FINDING_SHADOWED_PATTERN] = { "shadowed-pattern", N_ ("Shadowed pattern") },
  [SW_FINDING_ENDLESS_LOOP] = { "endless-loop", N_ ("Endless loop") },
  [SW_FINDING_CALL_STACK] = { "call-stack", N_ ("Call stack") },
  [SW_FINDING_CONDITION_ORDER] = { "condition-order", N_ ("Condition order") },
  [SW_FINDING_PORTABILITY] = { "portability", N_ ("Portability") },
  [SW_FINDING_RAGEL_QUIRK] = { "ragel-quirk", N_ ("Ragel quirk") },
  [SW_FINDING_STATE_EXPLOSION] = { "state-explosion", N_ ("State explosion") },
  [SW_FINDING_DEAD_PART] = { "dead-part", N_ ("Dead part") },
  [SW_FINDING_OVERLAPPING_ROWS] = { "overlapping-rows", N_ ("Overlapping rows") },
  [SW_FINDING_MISREAD_LITERAL] = { "misread-literal", N_ ("Misread literal") },
  [SW_FINDING_UNION_PRECEDENCE] = { "union-precedence", N_ ("Precedence of a union") },
  [SW_FINDING_REPEATED_ALTERNATIVE] = { "repeated-alternative", N_ ("Repeated alternative") },
  [SW_FINDING_DEFAULT_RULE] = { "default-rule", N_ ("Default rule") },
  [SW_FINDING_START_CONDITION] = { "start-condition", N_ ("Start condition") },
  [SW_FINDING_LOST_STORE] = { "lost-store", N_ ("Lost store") },
  [SW_FINDING_UNSET_EOF] = { "unset-eof", N_ ("Unset eof") },
  [SW_FINDING_BACKTRACKING] = { "backtracking", N_ ("Exponential backtracking") },
  [SW_FINDING_JUMP_AT_EOF] = { "jump-at-eof", N_ ("Jump at the end of the input") },
  [SW_FINDING_CONFLICTING_TRANSITIONS] = { "conflicting-transitions",
                                           N_ ("Conflicting transitions") },
  [SW_FINDING_SIMILAR_NAMES] = { "similar-names", N_ ("Similar names") },
};

const char *
sw_finding_kind_get_name (SwFindingKind kind)
{
  return kinds[kind].name;
}

SwFindingKind
sw_finding_kind_from_name (const char *name)
{
  SwFindingKind kind = 0;

  while (kind < SW_N_FINDING_KINDS && g_ascii_strcasecmp (name, kinds[kind].name) != 0)
    kind++;
  return kind;
}

const char *
sw_finding_kind_get_title (SwFindingKind kind)
{
  return _ (kinds[kind].title);
}

void
sw_finding_add_place (SwFinding *finding, SwSpan span, char *label)
{
  SwRelatedPlace place = { span, label };

  g_array_append_val (finding->places, place);
}

SwEdit *
sw_finding_propose (SwFinding *finding, char *title)
{
  SwEdit *edit = sw_edit_new (title);

  g_ptr_array_add (finding->proposals, edit);
  return edit;
}

int
sw_finding_compare (const SwFinding *a, const SwFinding *b)
{
  if (a->span.source != b->span.source)
    return g_strcmp0 (a->span.source != NULL ? a->span.source->path : NULL,
                      b->span.source != NULL ? b->span.source->path : NULL);
  if (a->span.start != b->span.start)
    return a->span.start < b->span.start ? -1 : 1;
  return a->kind != b->kind ? (int) a->kind - (int) b->kind : strcmp (a->message, b->message);
}
