/* Finds the sites of a lexer's code (engine/host/sites.h), and gives them their choices. A
 * test is a site if one that steers is control dependent on it. */
#include "engine/host/summary/summariser.h"

#include <glib/gi18n-lib.h>

static const struct
{
  SwSiteKind kind;
  const char *names;
} functions[] = {
  { SW_SITE_PUSH, "yy_push_state" },
  { SW_SITE_POP, "yy_pop_state" },
  { SW_SITE_LESS, "yyless" },
  { SW_SITE_MORE, "yymore" },
  { SW_SITE_REJECT, "yy_reject" },
  { SW_SITE_SET_BOL, "yy_set_bol" },
  { SW_SITE_UNPUT, "unput yyunput" },
  { SW_SITE_INPUT, "input yyinput" },
  { SW_SITE_SWITCH_BUFFER, "yy_switch_to_buffer yypush_buffer_state yy_scan_string yy_scan_bytes "
                           "yy_scan_buffer yyrestart yy_flush_buffer switch_streams yyset_in" },
  { SW_SITE_POP_BUFFER, "yypop_buffer_state" },
  { SW_SITE_UNREAD, "yylex" },
  { SW_SITE_START, "yy_get_start" },
  { SW_SITE_TOP, "yy_top_state" },
  { SW_SITE_DEPTH, "yy_get_depth" },
  { SW_SITE_AT_BOL, "YY_AT_BOL" },
  { SW_SITE_BUFFER, "yy_get_buffer" },
},
  variables[] = {
    { SW_SITE_BEGIN, "yy_next_start" },
    { SW_SITE_SET_BOL, "yy_at_bol" },
    { SW_SITE_SWITCH_BUFFER, "yyin" },
    { SW_SITE_UNREAD, "yy_start yy_c_buf_p yy_cp yy_bp yy_hold_char yy_more_flag yy_more_len "
                      "yy_n_chars yy_get_depth" },
  };

static void
add_names (SwSummariser *self, GHashTable *kinds, const char *names, SwSiteKind kind)
{
  g_auto (GStrv) words = g_strsplit (names, " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    {
      const char *name = sw_program_intern (self->program, words[i]);
      const SwDeclaration *own = sw_program_find_member (self->program, NULL, name);

      /* Under noinput and nounput, the names are free for the user's own. */
      if (name[0] == 'y' || own == NULL
          || (own->kind == SW_DECLARATION_FUNCTION && own->code.first == NULL))
        g_hash_table_insert (kinds, (gpointer) name, GUINT_TO_POINTER (kind + 1));
    }
}

/* SW_NONE for a name that is not in the table. */
static guint
look_up (GHashTable *kinds, const char *name)
{
  const char *last = name != NULL ? strrchr (name, ':') : NULL;

  return name != NULL
             ? GPOINTER_TO_UINT (g_hash_table_lookup (kinds, last != NULL ? last + 1 : name)) - 1
             : SW_NONE;
}

/* The first kind of site that steers which some text seems to have, or SW_NONE. */
static guint
scan_text (const SwSummariser *self, SwLexemes code)
{
  guint first = SW_NONE;

  for (const SwLexeme *at = code.first; at < code.end; at++)
    if (at->kind == SW_LEXEME_NAME)
      {
        guint kind = look_up (self->site_functions, at->text);

        if (kind == SW_SITE_HELPER
            || (kind < SW_SITE_HELPER && sw_lexeme_is (at + 1, "(")
                && (at->text[0] == 'y' || !sw_lexeme_is (at - 1, ". ->"))))
          first = MIN (first, kind);
        else if (sw_lexeme_is (at + 1, "= += -= ++ --") || sw_lexeme_is (at - 1, "++ --"))
          first = MIN (first, look_up (self->site_variables, at->text));
      }
  return first;
}

static gboolean
is_in_lexer (const SwProgram *program, const SwDeclaration *function)
{
  return function->name != NULL && function != program->exec.function
         && function->code.first >= program->main.first && function->code.first < program->main.end;
}

void
sw_begin_sites (SwSummariser *self)
{
  const SwProgram *program = self->program;

  self->site_functions = g_hash_table_new (g_str_hash, g_str_equal);
  self->site_variables = g_hash_table_new (g_str_hash, g_str_equal);
  self->helpers = g_hash_table_new (NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    add_names (self, self->site_functions, functions[i].names, functions[i].kind);
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    add_names (self, self->site_variables, variables[i].names, variables[i].kind);
  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (guint i = 0; i < program->functions->len; i++)
        {
          const SwDeclaration *function = program->functions->pdata[i];

          if (is_in_lexer (program, function)
              && look_up (self->site_functions, function->name) == SW_NONE
              && scan_text (self, function->code) != SW_NONE)
            has_grown = g_hash_table_insert (self->site_functions, (gpointer) function->name,
                                             GUINT_TO_POINTER (SW_SITE_HELPER + 1));
        }
    }
}

/* Whether it sets a start condition, other than INITIAL before the scanner starts. */
static gboolean
sets_condition (const SwSummariser *self, const SwDeclaration *function)
{
  gboolean prepares = g_hash_table_contains (self->runtime->preparers, function);

  for (const SwLexeme *at = function->code.first; at < function->code.end; at++)
    if (sw_lexeme_is (at, "yy_push_state yy_pop_state")
        || (sw_lexeme_is (at, "yy_next_start")
            && !(prepares && g_str_equal (at[2 + sw_lexeme_is (at + 2, "(")].text, "0"))))
      return TRUE;
  return FALSE;
}

const char *
sw_end_sites (SwSummariser *self)
{
  const char *outside = NULL;

  for (guint i = 0; i < self->program->functions->len && outside == NULL; i++)
    {
      const SwDeclaration *function = self->program->functions->pdata[i];

      if (is_in_lexer (self->program, function) && !g_hash_table_contains (self->helpers, function)
          && sets_condition (self, function))
        outside = function->name;
    }
  g_clear_pointer (&self->site_functions, g_hash_table_unref);
  g_clear_pointer (&self->site_variables, g_hash_table_unref);
  g_clear_pointer (&self->helpers, g_hash_table_unref);
  return outside;
}

static SwSite *
add_site (SwSummariser *self, const SwHostNode *node, SwSiteKind kind, guint32 choice)
{
  SwSite *site = sw_arena_new0 (self->effects->arena, SwSite, 1);

  *site = (SwSite){ sw_effect_at (SW_EFFECT_SKIP, node->span), .kind = kind };
  site->effect.choice = choice;
  ((SwHostNode *) node)->site = site;
  ((SwHostNode *) node)->site_kind = kind;
  return site;
}

static guint32
add_question (SwSummariser *self, const SwHostNode *node, SwSiteKind kind)
{
  gboolean is_constant = node->b != NULL && node->b->kind == SW_CODE_NUMBER;

  if (kind == SW_SITE_UNREAD || kind == SW_SITE_HELPER)
    return sw_add_unread_choice (self, node);
  if (kind == SW_SITE_SWITCH_BUFFER || kind == SW_SITE_POP_BUFFER)
    return sw_add_choice (self, SW_CHOICE_BRANCH, node->span,
                          _ ("“%s” turns to another input, which Statewalk does not have. Shall "
                             "the run leave that out, and go on with this one?"),
                          node->lexemes);
  if ((kind == SW_SITE_BEGIN || kind == SW_SITE_PUSH) && !is_constant)
    return sw_add_choice (self, SW_CHOICE_STATE, node->span,
                          _ ("Which start condition does “%s” lead to?"), node->lexemes);
  if (kind == SW_SITE_LESS && !is_constant)
    return sw_add_choice (self, SW_CHOICE_OFFSET, node->span,
                          _ ("At which offset does “%s” make the machine go on?"), node->lexemes);
  if (kind == SW_SITE_UNPUT && !is_constant)
    return sw_add_choice (self, SW_CHOICE_OFFSET, node->span,
                          _ ("Which number has the byte that “%s” puts back?"), node->lexemes);
  if (kind == SW_SITE_SET_BOL && !is_constant)
    return sw_add_choice (self, SW_CHOICE_BRANCH, node->span,
                          _ ("Does “%s” put the scanner at the start of a line?"), node->lexemes);
  return SW_NONE;
}

static void find_in_body (SwSummariser *self, const SwHostNode *body, gboolean is_action);

static void
find_in_helpers (SwSummariser *self, const char *name)
{
  const char *last = strrchr (name, ':');

  for (SwDeclaration *one = sw_program_find (self->program, last != NULL ? last + 1 : name);
       one != NULL; one = one->same_name)
    if (one->kind == SW_DECLARATION_FUNCTION && is_in_lexer (self->program, one)
        && g_hash_table_add (self->helpers, one))
      {
        sw_program_parse (self->program, one);
        find_in_body (self, one->body, FALSE);
      }
}

/* A header that was not found may make a macro of a name in capitals. */
static gboolean
may_be_macro (const SwSummariser *self, const SwHostNode *node)
{
  const SwHostNode *name = node->kind == SW_CODE_CALL ? node->a : node;

  return self->program->missing_header != NULL && name->kind == SW_CODE_NAME
         && name->declaration == NULL && node->parent != NULL && !node->parent->flag
         && (node->parent->kind == SW_CODE_BLOCK
             || (node->parent->kind == SW_CODE_IF && node->parent->a != node))
         && strpbrk (name->name, "abcdefghijklmnopqrstuvwxyz") == NULL
         && sw_program_find (self->program, name->name) == NULL;
}

static guint
classify (SwSummariser *self, const SwHostNode *node)
{
  const SwHostNode *named =
      node->kind == SW_CODE_CALL || node->kind == SW_CODE_ASSIGN ? node->a : NULL;
  guint kind = SW_NONE;

  if (node->kind == SW_CODE_UNREAD)
    return scan_text (self, node->lexemes) != SW_NONE ? SW_SITE_UNREAD : SW_NONE;
  if ((node->kind == SW_CODE_GOTO && node->target == NULL) || may_be_macro (self, node))
    return SW_SITE_UNREAD;
  while (node->kind == SW_CODE_ASSIGN
         && (named->kind == SW_CODE_TARGET || named->kind == SW_CODE_CALL))
    named = named->a;
  if (named != NULL && named->declaration == NULL
      && (named->kind == SW_CODE_NAME || named->kind == SW_CODE_MEMBER))
    kind = look_up (node->kind == SW_CODE_CALL ? self->site_functions : self->site_variables,
                    named->name);
  if (kind != SW_NONE && kind != SW_SITE_HELPER && named->kind == SW_CODE_MEMBER
      && sw_word_is (named->name, "input unput"))
    return SW_NONE;
  if (kind != SW_NONE && node->b == NULL && sw_site_takes_argument (kind))
    return SW_SITE_UNREAD;
  return kind;
}

static gboolean
is_termination (SwSummariser *self, const SwHostNode *node)
{
  const SwHostNode *value = node->a;
  SwValue constant;

  if (g_strcmp0 (node->lexemes.first->macro, "yyterminate") == 0)
    return TRUE;
  if (value == NULL || !sw_host_node_is_pure (value))
    return FALSE;
  constant = sw_summarise (self, value)->evaluation.value;
  return sw_value_is_zero (&constant);
}

typedef struct
{
  SwSummariser *self;
  gboolean is_action;
} Search;

static gboolean
mark_call (const SwHostNode *node, gpointer user_data)
{
  const Search *search = user_data;
  SwSummariser *self = search->self;
  guint kind = classify (self, node);

  if (node->kind == SW_CODE_CLOSURE && node->declaration->body != NULL)
    find_in_body (self, node->declaration->body, FALSE);
  if (node->kind <= SW_CODE_MEMBER && node->kind >= SW_CODE_NAME
      && look_up (self->site_functions, node->name) == SW_SITE_HELPER)
    find_in_helpers (self, node->name);
  if (node->kind == SW_CODE_RETURN && search->is_action)
    {
      SwLexemes code = node->lexemes;

      code.end -= sw_lexeme_is (code.end - 1, ";");
      add_site (self, node, is_termination (self, node) ? SW_SITE_TERMINATE : SW_SITE_RETURN,
                SW_NONE)
          ->text = sw_quote (self, code);
    }
  else if (kind != SW_NONE)
    add_site (self, node, kind, add_question (self, node, kind));
  return FALSE;
}

static gboolean
is_steering (const SwHostNode *node, gpointer user_data)
{
  const SwSummariser *self = user_data;
  const SwSite *site = node->site;

  if (site != NULL)
    return sw_site_steers (site) || (site->kind == SW_SITE_RETURN && self->returns_steer);
  if (node->kind == SW_CODE_CLOSURE)
    return sw_host_node_find (node->declaration->body, is_steering, user_data) != NULL;
  /* A helper may be passed on. */
  return node->kind == SW_CODE_NAME && node->declaration == NULL
         && look_up (self->site_functions, node->name) == SW_SITE_HELPER;
}

static gboolean
steers (SwSummariser *self, const SwHostNode *node)
{
  return sw_host_node_find (node, is_steering, self) != NULL;
}

static gboolean
is_loop (const SwHostNode *node)
{
  return node->kind == SW_CODE_LOOP || node->kind == SW_CODE_EACH;
}

static gboolean
is_jump (const SwHostNode *node)
{
  return node->kind >= SW_CODE_BREAK && node->kind <= SW_CODE_GOTO;
}

/* What a jump leaves, or NULL for the whole body. */
static const SwHostNode *
find_left (const SwHostNode *jump)
{
  const SwHostNode *outer = jump->kind <= SW_CODE_CONTINUE ? jump->parent : NULL;

  while (outer != NULL && !is_loop (outer)
         && !(outer->kind == SW_CODE_SWITCH && jump->kind == SW_CODE_BREAK))
    outer = outer->parent;
  return outer;
}

/* Whether something may steer after a node, before the end of one around it. */
static gboolean
steers_after (SwSummariser *self, const SwHostNode *node, const SwHostNode *outermost)
{
  for (; node != outermost && node->parent != NULL; node = node->parent)
    {
      if (is_loop (node->parent) && steers (self, node->parent))
        return TRUE;
      for (const SwHostNode *later = node->next; later != NULL; later = later->next)
        if (steers (self, later))
          return TRUE;
        else if (later->kind == SW_CODE_BREAK && find_left (later) == outermost)
          return FALSE;
    }
  return FALSE;
}

typedef struct
{
  SwSummariser *self;
  const SwHostNode *owner; /* of the test */
} Branch;

/* Whether it is a jump out of the test's statement that passes over, or to, something that steers.
 */
static gboolean
skips_steering (const SwHostNode *node, gpointer user_data)
{
  const Branch *branch = user_data;
  const SwHostNode *left = is_jump (node) ? find_left (node) : NULL;

  if (node->kind == SW_CODE_GOTO)
    {
      while (node->parent != NULL)
        node = node->parent;
      return steers (branch->self, node);
    }
  if (node->kind == SW_CODE_UNREAD ? sw_lexemes_find (node->lexemes, "return goto") == NULL
                                   : !is_jump (node))
    return FALSE;
  return (left == NULL || !sw_host_node_contains (branch->owner, left)) && left != branch->owner
         && steers_after (branch->self, branch->owner, left);
}

static gboolean
matters (SwSummariser *self, const SwHostNode *owner, const SwHostNode *part)
{
  return steers (self, part)
         || sw_host_node_find (part, skips_steering, &(Branch){ self, owner }) != NULL;
}

/* From its label to where it surely ends. */
static gboolean
arm_matters (SwSummariser *self, const SwHostNode *arm)
{
  for (const SwHostNode *choice = arm->parent; arm != NULL; arm = arm->next)
    {
      const SwHostNode *last = arm->b;

      if (matters (self, choice, arm->b))
        return TRUE;
      while (last->next != NULL || (last->kind == SW_CODE_BLOCK && last->a != NULL))
        last = last->next != NULL ? last->next : last->a;
      if (is_jump (last))
        break;
    }
  return FALSE;
}

/* To rule out a default that matters, every label must be settled. */
static void
mark_labels (SwSummariser *self, const SwHostNode *choice)
{
  gboolean all_matter = FALSE;

  for (const SwHostNode *arm = choice->b; arm != NULL; arm = arm->next)
    all_matter |= arm->a == NULL && arm_matters (self, arm);
  for (const SwHostNode *arm = choice->b; arm != NULL && choice->a != NULL; arm = arm->next)
    for (const SwHostNode *label = all_matter || arm_matters (self, arm) ? arm->a : NULL;
         label != NULL; label = label->next)
      {
        g_autofree char *question =
            g_strdup_printf (_ ("Is “%s” equal to “%s”?"), sw_quote (self, choice->a->lexemes),
                             sw_quote (self, label->lexemes));
        guint32 index = sw_add_choice (self, SW_CHOICE_BRANCH, label->span, "", label->lexemes);

        sw_get_choice (self, index)->question = sw_arena_strdup (self->effects->arena, question);
        add_site (self, label, SW_SITE_TEST, index);
      }
}

static gboolean
mark_test (const SwHostNode *node, gpointer user_data)
{
  SwSummariser *self = user_data;
  gboolean is_logical =
      node->kind == SW_CODE_BINARY && (node->op == SW_OPERATOR_AND || node->op == SW_OPERATOR_OR);

  if (node->kind == SW_CODE_SWITCH)
    mark_labels (self, node);
  else if (node->kind == SW_CODE_UNREAD && node->site == NULL
           && skips_steering (node, &(Branch){ self, node }))
    add_site (self, node, SW_SITE_UNREAD, add_question (self, node, SW_SITE_UNREAD));
  else if (node->kind == SW_CODE_EACH && matters (self, node, node->b))
    add_site (self, node, SW_SITE_TEST,
              sw_add_choice (self, SW_CHOICE_BRANCH, node->c->span,
                             _ ("Does “%s” have another item?"), node->c->lexemes));
  else if (node->kind == SW_CODE_LOOP
               ? node->a != NULL && node->a->kind != SW_CODE_NUMBER && matters (self, node, node)
               : (node->kind == SW_CODE_IF || is_logical)
                     && (matters (self, node, node->b) || matters (self, node, node->c)))
    add_site (self, node, SW_SITE_TEST, sw_add_test (self, SW_CHOICE_BRANCH, node->a, node));
  return FALSE;
}

static void
find_in_body (SwSummariser *self, const SwHostNode *body, gboolean is_action)
{
  sw_host_node_find (body, mark_call, &(Search){ self, is_action });
  sw_host_node_find (body, mark_test, self);
}

gboolean
sw_find_sites (SwSummariser *self, const SwHostNode *body)
{
  find_in_body (self, body, TRUE);
  return steers (self, body);
}
