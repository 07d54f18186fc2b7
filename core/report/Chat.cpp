#include "core/report/Chat.h"

#include <QRegularExpression>

namespace warledger {

QStringList chatMessagesOf(const QString& text, qsizetype length) {
    // A hash or a dash is markup only at the start of a line, but any cut can put it there.
    static const QRegularExpression markup(R"(([\\*_~`|<>\[\]]|(?<!\S)[#+-](?=[\s#])|:(?=\w+:)))");
    static const QRegularExpression numberedPoint(R"(^( *\d+)\. )", QRegularExpression::MultilineOption);
    QString rest = QString(text)
                       .replace(markup, R"(\\1)")
                       .replace(numberedPoint, R"(\1\. )")
                       .replace('@', QStringLiteral("@\u200b"));
    QStringList messages;
    while (rest.size() > length) {
        qsizetype cut = rest.lastIndexOf('\n', length);
        if (cut < length / 4)
            cut = rest.lastIndexOf(' ', length);
        if (cut < length / 4) {
            cut = length;
            const auto endsInEscape = [&] {
                qsizetype slashes = 0;
                while (slashes < cut && rest[cut - 1 - slashes] == '\\')
                    ++slashes;
                return slashes % 2 == 1;
            };
            cut -= rest[cut].isLowSurrogate() || rest[cut - 1] == '@' || endsInEscape() ? 1 : 0;
        }
        messages << rest.first(cut).trimmed();
        rest = rest.sliced(cut).trimmed();
    }
    messages << rest;
    messages.removeAll(QString());
    return messages;
}

} // namespace warledger
