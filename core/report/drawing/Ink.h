#pragma once

#include <QColor>
#include <QFont>

namespace warledger {

/// The colours and the type of a drawing. Every measure in a drawing follows from the font's size.
struct Ink {
    QColor background;
    QColor text;
    QColor muted; ///< lesser text
    QColor rule;  ///< grid lines and outlines
    QColor accent;
    QColor bad;
    QFont font; ///< sized in pixels
    bool curlsQuotes = false;

    /// Makes the ink for a widget from its colours and font. Pass QFontInfo(font).pixelSize() as the size.
    static Ink screen(const QColor& background, const QColor& text, const QColor& accent, QFont font, int pixelSize);
    /// Makes the ink for printing, which is black on white whatever the theme.
    static Ink paper(int pixelSize = 13);

    double em() const { return font.pixelSize(); }
    bool isDark() const { return background.lightnessF() < 0.5F; }
    /// An army's colour, made lighter or darker until it stands out from the background.
    QColor legible(const QColor& colour) const;
    /// Blends the colour into the background. A `share` of 0 gives the background, and 1 the colour.
    QColor tint(const QColor& colour, double share) const;
};

} // namespace warledger
