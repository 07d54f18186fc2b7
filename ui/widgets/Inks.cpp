#include "ui/widgets/Inks.h"

#include "ui/theme/Theme.h"

namespace warledger {

Ink inkFor(const QWidget& widget) {
    return Ink::screen(theme::colour(Tone::Card), theme::colour(Tone::Ink), theme::colour(Tone::Accent), widget.font(),
                       QFontInfo(widget.font()).pixelSize());
}

} // namespace warledger
