/* A place in a grammar as the list of the rules around it, from the outermost on. */
#pragma once

#include "engine/run/timeline/run-until.h"

#define SW_CRUMB_SEPARATOR " › "

typedef struct
{
  const char *separator; /* what stands before it, if it is not the first; it lasts for ever */
  char *name;            /* printable */
  SwBreakpoint subject;  /* a use or a rule, as subject.h has them */
} SwCrumb;

/* A list of crumbs is a GArray that owns them. */
GArray *sw_crumbs_new (void);
/* Copies the name. */
void sw_crumbs_add (GArray *crumbs, const char *separator, const char *name, SwBreakpoint subject);
/* "main › request › method", or NULL if there are none. The caller frees it. */
char *sw_crumbs_join (const GArray *crumbs);
