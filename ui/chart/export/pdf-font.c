#include "ui/chart/export/pdf-font.h"

#include "ui/chart/fonts.h"
#include "ui/chart/text.h"

#include <hb-subset.h>

/* DejaVu Sans Mono's, in thousandths of its size. */
#define METRICS                                                                                    \
  "/FontBBox[-558 -394 732 1052]/Ascent 928/Descent -236/CapHeight 729/ItalicAngle 0/StemV 80"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (hb_blob_t, hb_blob_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (hb_face_t, hb_face_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (hb_font_t, hb_font_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (hb_subset_input_t, hb_subset_input_destroy)

struct SwPdfFont
{
  hb_font_t *glyphs;
  hb_set_t *used;
  gboolean is_bold;
  gboolean is_enough;
};

static hb_font_t *
read_font (hb_blob_t *bytes)
{
  g_autoptr (hb_face_t) face = hb_face_create (bytes, 0);

  return hb_font_create (face);
}

SwPdfFont *
sw_pdf_font_new (gboolean is_bold)
{
  g_autoptr (hb_blob_t) bytes = hb_blob_create_from_file (is_bold ? SW_BOLD_FONT : SW_REGULAR_FONT);
  SwPdfFont *font = g_new (SwPdfFont, 1);

  *font = (SwPdfFont){ read_font (bytes), hb_set_create (), is_bold, TRUE };
  return font;
}

void
sw_pdf_font_free (SwPdfFont *font)
{
  hb_font_destroy (font->glyphs);
  hb_set_destroy (font->used);
  g_free (font);
}

void
sw_pdf_font_use (SwPdfFont *font, gunichar character)
{
  hb_codepoint_t glyph;

  if (hb_set_has (font->used, character))
    return;
  hb_set_add (font->used, character);
  if (!sw_char_is_simple (character)
      || !hb_font_get_nominal_glyph (font->glyphs, character, &glyph))
    font->is_enough = FALSE;
}

gboolean
sw_pdf_font_is_enough (const SwPdfFont *font)
{
  return font->is_enough;
}

/* NULL if the font's file is damaged. */
static hb_blob_t *
make_subset (const SwPdfFont *font)
{
  static const char *const unwanted[] = { "GDEF", "GPOS", "GSUB" };
  g_autoptr (hb_subset_input_t) input = hb_subset_input_create_or_fail ();
  g_autoptr (hb_face_t) subset = NULL;

  hb_set_union (hb_subset_input_unicode_set (input), font->used);
  hb_subset_input_set_flags (input, HB_SUBSET_FLAGS_NO_HINTING);
  for (guint i = 0; i < G_N_ELEMENTS (unwanted); i++)
    hb_set_add (hb_subset_input_set (input, HB_SUBSET_SETS_DROP_TABLE_TAG),
                hb_tag_from_string (unwanted[i], -1));
  subset = hb_subset_or_fail (hb_font_get_face (font->glyphs), input);
  return subset != NULL ? hb_face_reference_blob (subset) : NULL;
}

/* The subset's glyph for each code. */
static guint
put_glyph_map (const SwPdfFont *font, hb_blob_t *subset, SwPdfFile *file)
{
  g_autoptr (hb_font_t) glyphs = read_font (subset);
  gsize n_codes = hb_set_get_max (font->used) + 1;
  g_autofree guint16 *map = g_new0 (guint16, n_codes);
  hb_codepoint_t glyph;

  for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next (font->used, &code);)
    if (hb_font_get_nominal_glyph (glyphs, code, &glyph))
      map[code] = GUINT16_TO_BE (glyph);
  return sw_pdf_file_put_stream (file, map, n_codes * sizeof *map);
}

/* Tells a reader that searches or copies text that each code is its own character. A range may
 * vary in its last byte only. */
static guint
put_character_map (const SwPdfFont *font, SwPdfFile *file)
{
  g_autoptr (GString) map =
      g_string_new ("/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
                    "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n"
                    "/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n"
                    "1 begincodespacerange <0000> <FFFF> endcodespacerange\n");

  for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next (font->used, &code); code |= 0xFF)
    g_string_append_printf (map, "1 beginbfrange <%04X> <%04X> <%04X> endbfrange\n", code,
                            code | 0xFF, code);
  g_string_append (map, "endcmap CMapName currentdict/CMap defineresource pop end end\n");
  return sw_pdf_file_put_stream (file, map->str, map->len);
}

/* Six letters tell one subset from another, where a document takes in several charts. */
static char *
make_name (const SwPdfFont *font)
{
  char *name = g_strconcat ("AAAAAA+DejaVuSansMono", font->is_bold ? "-Bold" : "", NULL);

  for (guint i = 0, hash = hb_set_hash (font->used); i < 6; i++, hash /= 26)
    name[i] = (char) ('A' + hash % 26);
  return name;
}

guint
sw_pdf_font_embed (const SwPdfFont *font, SwPdfFile *file)
{
  g_autoptr (hb_blob_t) subset = font->is_enough ? make_subset (font) : NULL;
  g_autofree char *name = make_name (font);

  if (subset == NULL)
    return 0;

  guint outlines =
      sw_pdf_file_put_stream (file, hb_blob_get_data (subset, NULL), hb_blob_get_length (subset));
  guint descriptor = sw_pdf_file_put (
      file, 0, "/Type/FontDescriptor/FontName/%s/Flags 5" METRICS "/FontFile2 %u 0 R", name,
      outlines);
  guint glyphs = sw_pdf_file_put (
      file, 0,
      "/Type/Font/Subtype/CIDFontType2/BaseFont/%s/FontDescriptor %u 0 R/DW %.0f"
      "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/CIDToGIDMap %u 0 R",
      name, descriptor, 1000 * SW_PITCH_PER_EM, put_glyph_map (font, subset, file));

  return sw_pdf_file_put (file, 0,
                          "/Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H"
                          "/DescendantFonts[%u 0 R]/ToUnicode %u 0 R",
                          name, glyphs, put_character_map (font, file));
}
