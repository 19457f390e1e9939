/* Writes a PNG from rows of cairo's opaque pixels.
 *
 * A chart is nearly all runs of one colour. This finds them a pixel at a time, which is several
 * times as fast as libpng, where zlib hashes every byte. */
#pragma once

#include <glib.h>

typedef struct SwPngEncoder SwPngEncoder;

SwPngEncoder *sw_png_encoder_new (guint width, guint height);
void sw_png_encoder_free (SwPngEncoder *self);

/* The next rows, with no gap between them. */
void sw_png_encoder_add_rows (SwPngEncoder *self, const guint32 *pixels, guint n_rows);
/* Once it has every row. */
GBytes *sw_png_encoder_finish (SwPngEncoder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPngEncoder, sw_png_encoder_free)
