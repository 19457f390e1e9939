/* The places in a lexer's C code that bear on its run: flex's macros and functions, and the tests
 * that decide whether they run. Each is a *site*, which its node in the syntax tree leads to.
 *
 * A lexer's action is not lowered statement by statement, as Ragel's is, since flex's macros also
 * work in helper functions and loops. It is evaluated whole. The evaluator reports each site as it
 * comes to it, and the stepper performs it, or settles its test. */
#pragma once

#include "engine/host/effects.h"

typedef enum
{
  /* These steer the run. */
  SW_SITE_BEGIN,
  SW_SITE_PUSH,
  SW_SITE_POP,
  SW_SITE_LESS,
  SW_SITE_MORE,
  SW_SITE_REJECT,
  SW_SITE_SET_BOL,
  SW_SITE_TERMINATE, /* yyterminate(), or a return of 0 */
  SW_SITE_UNPUT,
  SW_SITE_INPUT,
  SW_SITE_SWITCH_BUFFER,
  SW_SITE_POP_BUFFER,
  SW_SITE_UNREAD, /* code that may do any of these, and cannot be followed */
  SW_SITE_HELPER, /* a call of a function that has such sites; it is reported if it is not followed
                   */
  /* These do not. */
  SW_SITE_TEST,
  SW_SITE_RETURN,
  SW_SITE_START, /* YY_START */
  SW_SITE_TOP,
  SW_SITE_DEPTH,
  SW_SITE_AT_BOL,
  SW_SITE_BUFFER, /* YY_CURRENT_BUFFER */
} SwSiteKind;

typedef struct
{
  /* For events. Its choice is about the site's test or argument, or SW_NONE if that is constant. */
  SwEffect effect;
  SwSiteKind kind;
  const char *text; /* of a return: the statement, printable */
} SwSite;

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

static inline gboolean
sw_site_takes_argument (const SwSite *site)
{
  return site->kind == SW_SITE_BEGIN || site->kind == SW_SITE_PUSH || site->kind == SW_SITE_LESS
         || site->kind == SW_SITE_SET_BOL || site->kind == SW_SITE_UNPUT;
}

/* One arrival at a site. */
typedef struct
{
  const SwSite *site;
  gint64 value;        /* of its argument or test, and afterwards its result; or SW_NOT_KNOWN */
  gconstpointer cause; /* the SwHostCell that an unknown value depends on, or NULL */
  gboolean is_certain; /* no unknown test is around it */
} SwSiteVisit;

typedef struct
{
  /* An action is *scripted* if it visits the same sites with the same values whatever the variables
   * and the text are. The stepper then needs no evaluator for it. */
  gboolean is_scripted;
  const SwSiteVisit *script;
  guint32 script_length;
  gboolean may_return; /* on some paths, or with one of several values; that is not in the script */
} SwLexerAction;

struct SwLexerEffects
{
  const SwLexerAction *actions; /* indexed as machine->actions */
  const guint32 *conditions;    /* by state: the start condition that it starts, or SW_NONE */
  const char *outside; /* a function that sets the start condition and is no helper; or NULL */
};
