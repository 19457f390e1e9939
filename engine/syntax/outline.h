/* What a file includes, as a quick look finds it. Unlike a tree, an outline can be made of a
 * fragment, and of a file that has errors. */
#pragma once

#include <glib.h>

typedef struct
{
  char *spec;
  char *file; /* as it is spelled; NULL for a specification of the same file */
} SwIncludeOutline;

typedef struct
{
  char *name;
  gboolean has_write; /* code is generated from it, so it is more than a fragment */
  gboolean has_main;  /* it mentions that name */
  GArray *includes;   /* of SwIncludeOutline */
} SwSpecOutline;

/* An outline is a GPtrArray that owns an SwSpecOutline for each specification. */
GPtrArray *sw_outline_new (void);
/* NULL if there is none of that name. */
SwSpecOutline *sw_outline_find_spec (const GPtrArray *outline, const char *name);
/* The one of that name, which is added if need be. */
SwSpecOutline *sw_outline_ensure_spec (GPtrArray *outline, const char *name);
