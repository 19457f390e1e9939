/* The places in a lexer's C code that bear on its run: flex's macros and functions, and the tests
 * that decide whether they run. Each is a *site*, which its node in the syntax tree leads to.
 *
 * A lexer's action is not lowered statement by statement, as Ragel's is, since flex's macros also
 * work in helper functions and loops. It is evaluated whole. The evaluator reports each site as it
 * comes to it, and the stepper performs it, or settles its test. */
#pragma once

#include "engine/host/effects.h"
#include "engine/host/syntax/site-kind.h"

struct SwSite
{
  /* For events. Its choice is about the site's test or argument, or SW_NONE if that is constant. */
  SwEffect effect;
  SwSiteKind kind;
  const char *text; /* of a return: the statement, printable */
};

/* The site behind an event of a lexer. */
static inline const SwSite *
sw_effect_get_site (const SwEffect *effect)
{
  return (const SwSite *) effect;
}

static inline gboolean
sw_site_steers (const SwSite *site)
{
  return site->kind <= SW_SITE_HELPER;
}

typedef struct
{
  /* An action is *scripted* if it visits the same sites with the same values whatever the variables
   * and the text are. The stepper then needs no evaluator for it. */
  gboolean is_scripted;
  const SwSiteVisit *script;
  guint32 script_length;
  gboolean may_return; /* on some paths, or with one of several values; that is not in the script */
  /* Flex runs no YY_USER_ACTION before it, and does not note whether its token ends a line. That is
   * so if '|' joins several rules, and the last ends with '$'. */
  gboolean lacks_setup;
} SwLexerAction;

struct SwLexerEffects
{
  const SwLexerAction *actions; /* indexed as machine->actions */
  const guint32 *conditions;    /* by state: the start condition that it starts, or SW_NONE */
  const char *outside; /* a function that sets the start condition and is no helper; or NULL */
};
