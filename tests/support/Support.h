#pragma once

#include "core/base/Result.h"
#include "core/systems/Registry.h"

#include <QJsonObject>
#include <QTest>

#include <stdexcept>

namespace warledger::test {

inline const bool hasSystems = (installRuleSystems(), true);

/// The path of a file under tests/data.
QString dataPath(const QString& name);
QByteArray readData(const QString& name);

/// The value of a result that must be good. An error ends the test with its message.
template <class T, class E>
T must(tl::expected<T, E> result) {
    if (!result)
        throw std::runtime_error(result.error().message.toStdString());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// The message of a result that should be an error, or "(accepted)".
template <class T, class E>
QString refusal(const tl::expected<T, E>& result) {
    return result ? QString("(accepted)") : result.error().message;
}

struct Run {
    int exitCode = -1;
    QByteArray output;
    QString errors;
    QJsonObject json() const;
};
Run runProgram(const QString& program, const QStringList& arguments);
Run runCli(const QStringList& arguments);

/// A PDF's text by pdftotext, with a form feed after each page.
QString pdfText(const QString& path);

/// Empty if `part` is in `whole`.
QString complaintUnlessIn(const QString& whole, const QString& part);

} // namespace warledger::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString absence = warledger::test::complaintUnlessIn(text, part);                                        \
        QVERIFY2(absence.isEmpty(), qUtf8Printable(absence));                                                          \
    } while (false)
