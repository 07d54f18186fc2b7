#include "core/base/platform/Encodings.h"

#include <QStringDecoder>

#ifdef Q_OS_WIN
#include <QHash>
#include <QRegularExpression>

#include <qt_windows.h>
#endif

namespace warledger {
namespace {

#ifdef Q_OS_WIN
/// Qt has no ICU on Windows, and so only Unicode and Latin-1. The system has the others, by number.
std::optional<UINT> codePageOf(const QString& name) {
    static const QRegularExpression punctuation("[^a-z0-9]");
    static const QRegularExpression numbered(R"(^(?:windows|cp|ibm)(\d{3,5})$)");
    static const QRegularExpression iso(R"(^iso8859([2-9]|1[35])$)");
    static const QHash<QString, UINT> named{{"macintosh", 10000}, {"shiftjis", 932}, {"gbk", 936},      {"euckr", 949},
                                            {"big5", 950},        {"koi8r", 20866},  {"gb18030", 54936}};
    constexpr UINT firstIso = 28590;
    const QString key = name.toLower().remove(punctuation);
    const QRegularExpressionMatch part = iso.match(key);
    const UINT page = part.hasMatch() ? firstIso + part.captured(1).toUInt()
                                      : named.value(key, numbered.match(key).captured(1).toUInt());
    return page != 0 && IsValidCodePage(page) ? std::optional(page) : std::nullopt;
}

std::optional<QString> decodeCodePage(const QByteArray& bytes, UINT page) {
    const int size = static_cast<int>(bytes.size());
    QString text(size, Qt::Uninitialized); // no code page makes more UTF-16 units than it takes bytes
    const int length = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.constData(), size,
                                           reinterpret_cast<wchar_t*>(text.data()), size);
    text.truncate(length);
    return length > 0 || size == 0 ? std::optional(text) : std::nullopt;
}
#endif

} // namespace

bool isKnownEncoding(const QString& name) {
    return decodeText({}, name).has_value();
}

std::optional<QString> decodeText(const QByteArray& bytes, const QString& encoding) {
#ifdef Q_OS_WIN
    if (const std::optional<UINT> page = codePageOf(encoding))
        return decodeCodePage(bytes, *page);
#endif
    // Only a stateless decoder objects to a broken last character.
    QStringDecoder decoder(encoding.toLatin1().constData(), QStringDecoder::Flag::Stateless);
    if (!decoder.isValid())
        return std::nullopt;
    QString text = decoder(bytes);
    if (decoder.hasError())
        return std::nullopt;
    return text;
}

} // namespace warledger
