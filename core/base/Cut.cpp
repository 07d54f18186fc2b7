#include "core/base/Cut.h"

#include <QTextBoundaryFinder>

namespace warledger {

QString cutTo(const QString& text, qsizetype longest) {
    if (text.size() <= longest)
        return text;
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text.left(longest + 2));
    characters.setPosition(longest);
    return text.left(characters.isAtBoundary() ? longest : characters.toPreviousBoundary());
}

} // namespace warledger
