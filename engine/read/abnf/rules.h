/* An ABNF file as it is written, in which rules come in any order and may reach themselves. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/vector.h"
#include "engine/syntax/reader.h"

typedef struct SwAbnfNode SwAbnfNode;
typedef struct SwAbnfRule SwAbnfRule;

typedef enum
{
  SW_ABNF_LITERAL,   /* sets */
  SW_ABNF_PROSE,     /* or what could not be read */
  SW_ABNF_REFERENCE, /* rule */
  SW_ABNF_UNION,     /* the rest have children */
  SW_ABNF_SEQUENCE,
  SW_ABNF_REPEAT, /* min, max */
} SwAbnfKind;

struct SwAbnfNode
{
  SwAbnfKind kind;
  SwSpan span;
  const SwKeySet *sets;
  guint n_sets;
  SwAbnfRule *rule;
  guint min;
  guint max; /* SW_NONE if there is no bound */
  SwAbnfNode *first_child;
  SwAbnfNode *next;
  gboolean closes_cycle; /* see order.h */
};

struct SwAbnfRule
{
  guint32 index;
  const char *name;           /* as it is defined, or else first mentioned */
  SwSpan name_span;           /* likewise; no source for a core rule */
  SwSpan span;                /* the statement with "=" */
  SwAbnfNode *body;           /* NULL if there is none */
  SwAbnfNode *last_extension; /* what each "=/" adds, chained backwards until the file is read */
  SwSpan redefinition;        /* the name in another "=" that says something else; or no source */
  gboolean is_core;
};

typedef struct
{
  SwSpan span;
  const SwAbnfRule *rule;
} SwAbnfMention;

typedef struct
{
  SwSource *source;
  SwArena *arena;                     /* borrowed; all nodes and rules are in it */
  SW_VECTOR (SwAbnfRule *) rules;     /* in order of first mention */
  SW_VECTOR (SwAbnfRule *) defined;   /* those that the file defines, in its order */
  SW_VECTOR (SwAbnfMention) mentions; /* every name but the one in a rule's name_span */
  SW_VECTOR (SwSpan) comments;

  /*< private >*/
  GHashTable *by_name;
} SwAbnf;

SwAbnf *sw_abnf_new (SwSource *source, SwArena *arena);
void sw_abnf_free (SwAbnf *abnf);

/* Letter case does not count. NULL if no such name is mentioned. */
SwAbnfRule *sw_abnf_find_rule (const SwAbnf *abnf, const char *name);
/* The same, but it adds one. */
SwAbnfRule *sw_abnf_ensure_rule (SwAbnf *abnf, const char *name, SwSpan mention);
SwAbnfNode *sw_abnf_add_node (SwAbnf *abnf, SwAbnfNode node);

/* Reads the source. After an error it goes on at the next rule. */
void sw_abnf_parse (SwAbnf *abnf, const SwLimits *limits, GPtrArray *diagnostics);
/* Gives the rules of RFC 5234's appendix B to the names that the file leaves undefined. */
void sw_abnf_add_core_rules (SwAbnf *abnf);
/* Ends with NULL. The caller frees the list, and not its names. */
const char **sw_abnf_list_core_rules (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwAbnf, sw_abnf_free)
