/* The pen for a page of a PDF. Cairo's takes several times as long, most of it to print numbers. */
#pragma once

#include "ui/chart/export/pdf-font.h"
#include "ui/chart/paint/pen.h"

/* Appends drawing operators to out, for a page whose y points down. They call the regular font F0
 * and the bold one F1. */
SwPen *sw_pen_new_pdf (GString *out, SwPdfFont *fonts[2], const SwPalette *palette);
