/* The chart's own font in a PDF. Text gives each character as its code point, in two bytes, and the
 * file holds the glyphs of those that are used. */
#pragma once

#include "ui/chart/export/pdf-file.h"

typedef struct SwPdfFont SwPdfFont;

SwPdfFont *sw_pdf_font_new (gboolean is_bold);
void sw_pdf_font_free (SwPdfFont *font);

void sw_pdf_font_use (SwPdfFont *font, gunichar character);
/* FALSE once a character needs shaping or has no glyph, as all do if the font is not installed. */
gboolean sw_pdf_font_is_enough (const SwPdfFont *font);
/* Returns the number of the font's object, or 0 if it cannot be embedded. */
guint sw_pdf_font_embed (const SwPdfFont *font, SwPdfFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPdfFont, sw_pdf_font_free)
