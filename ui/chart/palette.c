/* The hues are blue for a run, teal against orange for good against doubtful, and crimson for
 * failure. Those pairs differ along the blue-yellow axis or in lightness, which the common kinds
 * of colour blindness leave intact. */
#include "ui/chart/palette.h"

/* clang-format off */
static const guint32 colors[SW_N_INKS][4] = {
  /*                        light     dark      high contrast: light, dark */
  [SW_INK_PAPER]        = { 0xffffff, 0x1c1e23, 0xffffff, 0x000000 },
  [SW_INK_SURFACE]      = { 0xffffff, 0x272a31, 0xffffff, 0x000000 },
  [SW_INK_CARD]         = { 0xf4f5f8, 0x2a2d35, 0xffffff, 0x000000 },
  [SW_INK_RULE]         = { 0xdadee6, 0x424753, 0x555555, 0xaaaaaa },
  [SW_INK_LINE]         = { 0x858d9c, 0x7f8898, 0x222222, 0xdddddd },
  [SW_INK_OUTLINE]      = { 0x3d4554, 0xb9c1cf, 0x000000, 0xffffff },
  [SW_INK_TEXT]         = { 0x1b2230, 0xeceff4, 0x000000, 0xffffff },
  [SW_INK_FAINT]        = { 0x606979, 0x9fa8b8, 0x333333, 0xd0d0d0 },
  [SW_INK_ACTION]       = { 0x9a4a0b, 0xf0b675, 0x6b2e00, 0xffd199 },
  [SW_INK_JUMP]         = { 0x86489c, 0xcfa3e3, 0x5c1a73, 0xeac2ff },
  [SW_INK_CURRENT]      = { 0x1660d6, 0x6cb0ff, 0x0036b3, 0x8cc6ff },
  [SW_INK_ON_CURRENT]   = { 0xffffff, 0x0d1624, 0xffffff, 0x000000 },
  [SW_INK_PATH]         = { 0x5590e3, 0x4c84c8, 0x1f5fd6, 0x5aa5f5 },
  [SW_INK_PATH_FILL]    = { 0xe2edfd, 0x223854, 0xd6e6ff, 0x0b2a52 },
  [SW_INK_SELECTED]     = { 0x1b2230, 0xffffff, 0x000000, 0xffffff },
  [SW_INK_LIT]          = { 0xffe58a, 0x6e5c17, 0xffdd33, 0x806b00 },
  [SW_INK_GOOD]         = { 0x08766c, 0x53cfbf, 0x00524a, 0x70f0de },
  [SW_INK_GOOD_FILL]    = { 0xdcf3ef, 0x1a3c3a, 0xd0f5ef, 0x00332e },
  [SW_INK_WARNING]      = { 0xb85400, 0xffa445, 0x8a3d00, 0xffb566 },
  [SW_INK_WARNING_FILL] = { 0xfff0dc, 0x45311a, 0xffe8c7, 0x3d2200 },
  [SW_INK_BAD]          = { 0xbf1e3c, 0xff8593, 0x990020, 0xffa3ad },
  [SW_INK_BAD_FILL]     = { 0xfde5e9, 0x4a242c, 0xffdbe1, 0x47000f },
  [SW_INK_BOX]          = { 0xf6efe0, 0x3a362e, 0xfff6dd, 0x2b2410 },
  [SW_INK_BOX_OUTLINE]  = { 0x8a7c5e, 0xa99d84, 0x000000, 0xffffff },
  [SW_INK_FRAME]        = { 0xf8f8f6, 0x23252b, 0xffffff, 0x000000 },
  [SW_INK_FRAME_OUTLINE] = { 0xc3c6cc, 0x4f5562, 0x555555, 0xaaaaaa },
  [SW_INK_CURRENT_FRAME] = { 0xf2f7ff, 0x1d2736, 0xf0f6ff, 0x04122a },
  [SW_INK_TINT + 0]     = { 0xdcebfb, 0x253b55, 0xcfe5ff, 0x10305a },
  [SW_INK_TINT + 1]     = { 0xfdebcd, 0x4b3a1d, 0xffe2b0, 0x4d3300 },
  [SW_INK_TINT + 2]     = { 0xd6f1e8, 0x1d433c, 0xc2f2e1, 0x003d33 },
  [SW_INK_TINT + 3]     = { 0xf5dfee, 0x482c45, 0xfad2ee, 0x4d1545 },
  [SW_INK_TINT + 4]     = { 0xe6f3d2, 0x324324, 0xe2f5bd, 0x253b00 },
  [SW_INK_TINT + 5]     = { 0xe4e1f8, 0x353159, 0xddd7ff, 0x292266 },
};
/* clang-format on */

const SwPalette *
sw_palette_get (gboolean dark, gboolean high_contrast)
{
  static SwPalette palettes[4];
  static gsize is_ready;

  if (g_once_init_enter (&is_ready))
    {
      for (guint i = 0; i < G_N_ELEMENTS (palettes); i++)
        {
          for (guint ink = 0; ink < SW_N_INKS; ink++)
            palettes[i].colors[ink] = colors[ink][i];
          palettes[i].line_scale = i >= 2 ? 1.3 : 1;
        }
      g_once_init_leave (&is_ready, 1);
    }
  return &palettes[(dark ? 1 : 0) + (high_contrast ? 2 : 0)];
}
