#include "core/base/Text.h"

#include <algorithm>

namespace warledger {
namespace {

constexpr QChar leftToRightMark(0x200e);
constexpr QChar endOfEmbedding(0x202c);
constexpr QChar endOfIsolate(0x2069);
constexpr QChar markPlaceholder(0xfdd0); // Unicode keeps it for a program's own use

enum class Script : quint8 { Neutral, Figure, LeftToRight, RightToLeft };

Script scriptOf(char32_t character) {
    switch (QChar::direction(character)) {
    case QChar::DirL: return Script::LeftToRight;
    case QChar::DirR:
    case QChar::DirAL: return Script::RightToLeft;
    case QChar::DirEN:
    case QChar::DirAN: return Script::Figure;
    default: return Script::Neutral;
    }
}

/// The script of the first letter or figure on the text's first line.
Script openingScriptOf(QStringView text) {
    for (const char32_t character : text.toUcs4()) {
        if (const Script script = scriptOf(character); script != Script::Neutral || character == '\n')
            return script;
    }
    return Script::Neutral;
}

} // namespace

QString bidi::closed(QString part) {
    constexpr char16_t firstRightToLeft = 0x590;
    if (std::ranges::all_of(std::as_const(part), [](QChar unit) { return unit.unicode() < firstRightToLeft; }))
        return part;
    bool endsRightToLeft = false;
    QString ends; // of the changes of direction that the part opens and does not close
    for (const char32_t character : part.toUcs4()) {
        const QChar::Direction direction = QChar::direction(character);
        if (const Script script = scriptOf(character); script >= Script::LeftToRight)
            endsRightToLeft = script == Script::RightToLeft;
        else if (direction == QChar::DirLRE || direction == QChar::DirRLE || direction == QChar::DirLRO ||
                 direction == QChar::DirRLO)
            ends.prepend(endOfEmbedding);
        else if (direction == QChar::DirLRI || direction == QChar::DirRLI || direction == QChar::DirFSI)
            ends.prepend(endOfIsolate);
        else if (!ends.isEmpty() && ends.front().unicode() == character)
            ends.remove(0, 1);
    }
    part += ends;
    return endsRightToLeft || !ends.isEmpty() ? part + markPlaceholder : part;
}

QString bidi::resolved(QString text) {
    bool isMarked = false;
    for (qsizetype at = 0; (at = text.indexOf(markPlaceholder, at)) >= 0;) {
        const Script next = openingScriptOf(QStringView(text).sliced(at + 1));
        if (next == Script::Figure || next == Script::RightToLeft) {
            text[at] = leftToRightMark;
            isMarked = true;
        } else {
            text.remove(at, 1);
        }
    }
    // A label or a terminal takes the direction of the whole line from its first letter.
    return isMarked && text.isRightToLeft() ? leftToRightMark + text : text;
}

QString joinedInOrder(QStringList parts, const QString& separator) {
    for (QString& part : parts)
        part = bidi::closed(std::move(part));
    return bidi::resolved(parts.join(separator));
}

} // namespace warledger
