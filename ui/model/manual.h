/* The manual that is installed with the program, read from its Markdown into blocks to show. */
#pragma once

#include <glib.h>

typedef enum
{
  SW_MANUAL_HEADING,
  SW_MANUAL_PARAGRAPH,
  SW_MANUAL_CODE,
  SW_MANUAL_TABLE,
  SW_MANUAL_PICTURE,
} SwManualKind;

typedef struct
{
  SwManualKind kind;
  guint level;  /* a heading's, from 1; or else the number of lists around it */
  char *bullet; /* if it starts an item of a list, or else NULL */
  GPtrArray
      *texts; /* Pango markup: one, or a table's cells by row; a picture's plain description */
  guint n_columns;
  char *target; /* a heading's anchor, or a picture's absolute path */
} SwManualBlock;

typedef struct
{
  char *title;
  char *path;
} SwChapter;

/* The pages that the README's table lists, as SwChapter. The caller frees the array. */
GPtrArray *sw_manual_list_chapters (GError **error);
/* Of a file in the manual's folder, such as "docs/window.md". The caller frees it. */
char *sw_manual_locate (const char *name);
/* A page as SwManualBlock, or NULL. A link's href is a URI: a file's is absolute, with any anchor
 * after it. The caller frees the array. */
GPtrArray *sw_manual_read_page (const char *path, GError **error);
