/* Lists the files around one, and keeps the lists for the next.
 *
 * A file's project is its Git repository. With none, it is the working directory if that has the
 * file, or else the file's folder; the files directly in the next folders above count too. */
#pragma once

#include <glib.h>

typedef struct
{
  GPtrArray *paths;  /* absolute */
  gboolean is_whole; /* FALSE if there were too many */
} SwListing;

typedef struct SwListings SwListings;

SwListings *sw_listings_new (void);
void sw_listings_free (SwListings *listings);

/* Each takes a file's real path. The listings own the result. */
const SwListing *sw_listings_get_folder (SwListings *listings, const char *path);
const SwListing *sw_listings_get_project (SwListings *listings, const char *path);

/* An absolute path, or the way to it from the working directory if that is shorter. The caller
 * frees it. */
char *sw_listings_dup_short_path (const SwListings *listings, const char *path);
