/* What the syntax tree and the evaluator know of the sites of a lexer (engine/host/sites.h). */
#pragma once

#include <glib.h>

typedef struct SwSite SwSite;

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

static inline gboolean
sw_site_takes_argument (SwSiteKind kind)
{
  return kind == SW_SITE_BEGIN || kind == SW_SITE_PUSH || kind == SW_SITE_LESS
         || kind == SW_SITE_SET_BOL || kind == SW_SITE_UNPUT;
}

/* One arrival at a site. */
typedef struct
{
  const SwSite *site;
  gint64 value;        /* of its argument or test, and afterwards its result; or SW_NOT_KNOWN */
  gconstpointer cause; /* the SwHostCell that an unknown value depends on, or NULL */
  gboolean is_certain; /* no unknown test is around it */
} SwSiteVisit;
