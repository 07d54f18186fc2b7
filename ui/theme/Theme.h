#pragma once

// The look of the whole program. There are no style sheets: widgets take their colours from the palette or from
// colour() when they paint, and so follow a change of theme by themselves.

#include <QColor>
#include <QFont>
#include <QIcon>

class QAbstractButton;
class QWidget;

namespace warledger {

enum class Appearance { Light, Dark };

enum class Tone {
    Paper,  ///< behind a page
    Card,   ///< behind cards, tables and fields
    Sunken, ///< behind the sidebar and table headers
    Line,   ///< hairlines
    Edge,   ///< the outline of a control
    Ink,
    Muted, ///< secondary text, and defaults that nobody typed
    Accent,
    OnAccent,
    Selection, ///< behind what is selected; Ink stays legible on it
    Good,
    Warning,
    Danger,
};

enum class TextRole {
    Body,
    Strong,
    Small,
    Heading, ///< of a section or card
    Title,   ///< of a page
    Figure,  ///< a number to be read across the table
    Display, ///< the start page's masthead
};

namespace theme {

/// Styles the application, or restyles it. `textPercent` scales the system's font.
void apply(Appearance appearance, int textPercent = 100);
bool isDark();

QColor colour(Tone tone);
/// Returns a pale shade of the colour, for a background on which text in Tone::Ink can be read.
QColor wash(const QColor& colour);
/// An army's colour, darkened or lightened until it reads as text or as a thin line on the present theme.
QColor legible(const QColor& colour);
/// Black or white, whichever reads better on `fill`.
QColor inkOn(const QColor& fill);
/// The WCAG contrast ratio, from 1 to 21.
double contrast(const QColor& first, const QColor& second);

QFont font(TextRole role);
/// A length in pixels that grows with the text size. One em is about 15.
int em(double count = 1);

/// Returns resources/icons/<name>.svg as an icon, which takes the tone's current colour each time that it is painted.
QIcon icon(const QString& name, Tone tone = Tone::Ink);

// A style that is set with these functions follows later changes of theme and text size.
void setTextRole(QWidget* widget, TextRole role);
void setTone(QWidget* widget, Tone tone);
/// Highlights the one button on a page that leads to the next step. Give its icon Tone::OnAccent.
void setPrimary(QAbstractButton* button, bool primary = true);
/// Outlines a line edit, spin box or combo box whose value was refused.
void setInvalid(QWidget* field, bool invalid);

} // namespace theme
} // namespace warledger
