#pragma once

#include "core/base/Result.h"

#include <QCommandLineParser>
#include <QJsonObject>

#include <functional>

namespace warledger::cli {

/// Why a command stopped: a refusal exits with 1, and wrong usage with 2.
struct Stop {
    QString message;
    int exitCode = 1;
};

/// One run of a command. A command ends early by throwing a Stop, which these helpers do for it.
class Invocation {
public:
    explicit Invocation(const QCommandLineParser& parser) : m_parser(parser) {}

    QString argument(qsizetype position) const { return m_parser.positionalArguments().at(position); }
    QStringList argumentsFrom(qsizetype position) const { return m_parser.positionalArguments().mid(position); }
    bool has(const QString& option) const { return m_parser.isSet(option); }
    QString value(const QString& option) const { return m_parser.value(option); }
    QString required(const QString& option) const;
    std::optional<quint64> number(const QString& option, quint64 least, quint64 most) const;

    /// Prints the object under --json, and otherwise the text for people.
    void print(const QJsonObject& json, const QString& text) const;

private:
    const QCommandLineParser& m_parser;
};

[[noreturn]] void wrongUsage(const QString& message);
[[noreturn]] void refuse(const QString& file, const QString& cause);

/// The value, or a refusal that names the file.
template <class T, class E>
T orRefuse(tl::expected<T, E> result, const QString& file) {
    if (!result)
        refuse(file, result.error().message);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// Writes to standard output, and refuses if that fails.
void writeOutput(const QByteArray& bytes);
/// A line on standard error.
void warn(const QString& text);
/// The text as one line without control characters. print() and warn() do this to each line that they are given.
QString printableLine(QString text);

struct Command {
    QString name;
    QString summary;
    QStringList arguments;             ///< all required, such as "CAMPAIGN"; a last "FILE..." may be several
    QList<QCommandLineOption> options; ///< besides --json and --help
    std::function<void(const Invocation&)> run;
};

/// Runs the command that the arguments name, and returns the exit code.
int dispatch(const std::vector<Command>& commands, const QStringList& arguments);

} // namespace warledger::cli
