#pragma once

#include <QString>

namespace warledger {

/// QString::left() for somebody's words: it never ends inside a character, such as an emoji or an accented letter.
QString cutTo(const QString& text, qsizetype longest);

} // namespace warledger
