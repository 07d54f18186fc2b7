#include "tests/support/Support.h"

#include "core/base/Files.h"

#include <QJsonDocument>
#include <QProcess>

namespace warledger::test {

QString dataPath(const QString& name) {
    return WARLEDGER_TEST_DATA "/" + name;
}

QByteArray readData(const QString& name) {
    return must(readFile(dataPath(name), 100'000'000));
}

QJsonObject Run::json() const {
    return QJsonDocument::fromJson(output).object();
}

Run runProgram(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(600'000) || process.exitStatus() != QProcess::NormalExit)
        return {.errors = process.errorString() + '\n' + QString::fromUtf8(process.readAllStandardError())};
    return {process.exitCode(), process.readAllStandardOutput(), QString::fromUtf8(process.readAllStandardError())};
}

Run runCli(const QStringList& arguments) {
    return runProgram(WARLEDGER_CLI, arguments);
}

QString pdfText(const QString& path) {
    const Run run = runProgram("pdftotext", {"-enc", "UTF-8", "-eol", "unix", path, "-"});
    if (run.exitCode != 0)
        throw std::runtime_error("pdftotext: " + run.errors.toStdString());
    return QString::fromUtf8(run.output);
}

QString complaintUnlessIn(const QString& whole, const QString& part) {
    return whole.contains(part) ? QString() : '"' + part + "\" is not in: " + whole.left(2000);
}

} // namespace warledger::test
