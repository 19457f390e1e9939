#include "engine/check/project/listings.h"

#include "engine/base/paths.h"
#include "engine/check/project/walk.h"

#include <string.h>

#define MAX_ENTRIES 200000
#define MAX_LEVELS_UP 2

struct SwListings
{
  char *working_folder;
  GHashTable *projects; /* from a top folder to its SwListing */
  GHashTable *folders;  /* from a folder to the SwListing of what lies directly in it */
};

static void
listing_free (gpointer listing)
{
  g_ptr_array_unref (((SwListing *) listing)->paths);
  g_free (listing);
}

SwListings *
sw_listings_new (void)
{
  SwListings *listings = g_new (SwListings, 1);

  listings->working_folder = sw_path_dup_real (".");
  listings->projects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, listing_free);
  listings->folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, listing_free);
  return listings;
}

void
sw_listings_free (SwListings *listings)
{
  g_hash_table_unref (listings->folders);
  g_hash_table_unref (listings->projects);
  g_free (listings->working_folder);
  g_free (listings);
}

static SwListing *
add_listing (GHashTable *table, const char *folder, gboolean is_shallow)
{
  SwWalk walk = { .is_shallow = is_shallow, .max_entries = MAX_ENTRIES };
  SwListing *listing = g_new0 (SwListing, 1);

  listing->paths = g_ptr_array_new_with_free_func (g_free);
  sw_walk_folder (&walk, folder, listing->paths);
  listing->is_whole = walk.n_entries <= MAX_ENTRIES;
  g_hash_table_insert (table, g_strdup (folder), listing);
  return listing;
}

const SwListing *
sw_listings_get_folder (SwListings *listings, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  SwListing *listing = g_hash_table_lookup (listings->folders, folder);

  return listing != NULL ? listing : add_listing (listings->folders, folder, TRUE);
}

static void
add_files_above (SwListing *listing, const char *top)
{
  g_autofree char *folder = g_path_get_dirname (top);

  for (guint i = 0; i < MAX_LEVELS_UP && !sw_folder_is_shared (folder); i++)
    {
      g_autofree char *below = folder;

      sw_walk_folder (&(SwWalk){ .is_shallow = TRUE, .max_entries = MAX_ENTRIES }, below,
                      listing->paths);
      folder = g_path_get_dirname (below);
    }
}

const SwListing *
sw_listings_get_project (SwListings *listings, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *repository = sw_find_repository (folder);
  const char *top = folder;
  SwListing *listing;

  if (repository != NULL && !g_str_equal (repository, g_get_home_dir ()))
    top = repository;
  else if (sw_path_is_inside (folder, listings->working_folder)
           && !sw_folder_is_shared (listings->working_folder))
    top = listings->working_folder;
  else if (sw_folder_is_shared (folder))
    return sw_listings_get_folder (listings, path);

  if ((listing = g_hash_table_lookup (listings->projects, top)) != NULL)
    return listing;
  listing = add_listing (listings->projects, top, FALSE);
  if (top != repository)
    add_files_above (listing, top);
  return listing;
}

char *
sw_listings_dup_short_path (const SwListings *listings, const char *path)
{
  g_autofree char *relative = sw_path_dup_relative (listings->working_folder, path);

  return g_strdup (strlen (relative) >= strlen (path) ? path : *relative != '\0' ? relative : ".");
}
