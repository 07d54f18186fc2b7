#include "core/storage/Sql.h"

#include "core/base/Text.h"

#include <QFileInfo>
#include <QSqlError>
#include <QUrl>

#include <atomic>

namespace warledger::sql {
namespace {

/// SQLite's primary result codes, from https://sqlite.org/rescode.html.
enum Code : quint8 {
    Permission = 3,
    Busy = 5,
    Locked = 6,
    ReadOnly = 8,
    InputOutput = 10,
    Full = 13,
    CannotOpen = 14,
    Constraint = 19
};
constexpr int readFailed = InputOutput | (1 << 8);

[[noreturn]] void throwSqlError(const QSqlError& error) {
    const int code = error.nativeErrorCode().toInt();
    const QString words = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    if (code == readFailed)
        throwFileError(FileProblem::Unreadable, Text::tr("The disk failed while the file was being read."));
    switch (code & 0xff) {
    case Busy:
    case Locked: throwFileError(FileProblem::InUse, Text::tr("Another program is using the file."));
    case Permission:
    case ReadOnly: throwFileError(FileProblem::Unwritable, Text::tr("The file or its folder is read-only."));
    case Full:
        throwFileError(FileProblem::Unwritable, Text::tr("The disk is full, or the file has reached its size limit."));
    case InputOutput:
        throwFileError(FileProblem::Unwritable,
                       Text::tr("The disk would not take the data. It may be full or unplugged."));
    case CannotOpen: throwFileError(FileProblem::Unwritable, Text::tr("The file or its folder cannot be opened."));
    case Constraint:
        throwFileError(FileProblem::Damaged, fill(Text::tr("The records do not fit together (%1)."), words));
    default: throwDamaged(words + '.');
    }
}

/// Without mode=rw, opening a missing file would make it.
QString addressOf(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    return (absolute.startsWith('/') ? "file://" : "file:///") +
           QString::fromLatin1(QUrl::toPercentEncoding(absolute, "/:")) + "?mode=rw";
}

} // namespace

void throwDamaged(const QString& cause) {
    throwFileError(FileProblem::Damaged, fill(Text::tr("The campaign is damaged: %1"), cause));
}

Statement::Statement(const QSqlDatabase& database, const QString& text)
    : m_query(std::make_unique<QSqlQuery>(database)) {
    m_query->setForwardOnly(true);
    if (!m_query->prepare(text))
        throwSqlError(m_query->lastError());
}

Statement& Statement::run(const QVariantList& values) {
    for (int position = 0; position < values.size(); ++position) {
        const QVariant& value = values[position];
        // Qt would bind a null string, which is only an empty one, as NULL.
        if (value.typeId() == QMetaType::QString && value.toString().isNull())
            m_query->bindValue(position, QString(""));
        else if (value.typeId() == QMetaType::QByteArray && value.toByteArray().isNull())
            m_query->bindValue(position, QByteArray(""));
        else
            m_query->bindValue(position, value);
    }
    if (!m_query->exec())
        throwSqlError(m_query->lastError());
    return *this;
}

bool Statement::next() {
    if (m_query->next())
        return true;
    // A damaged page ends the rows early, and must not pass for the end of the table.
    if (m_query->lastError().isValid())
        throwSqlError(m_query->lastError());
    return false;
}

Database::Database(const QString& path) {
    connect(addressOf(path));
}

Database::Database() {
    connect(":memory:");
}

Database::~Database() {
    disconnect();
}

void Database::connect(const QString& address) {
    static std::atomic<quint64> connections = 0;
    m_database = QSqlDatabase::addDatabase("QSQLITE", "warledger-" + QString::number(++connections));
    try {
        if (!m_database.isValid())
            throwFileError(FileProblem::Unreadable, Text::tr("Qt's SQLite driver is not installed."));
        m_database.setConnectOptions("QSQLITE_OPEN_URI;QSQLITE_BUSY_TIMEOUT=5000");
        m_database.setDatabaseName(address);
        if (!m_database.open())
            throwFileError(FileProblem::Unreadable, Text::tr("The file cannot be opened."));
        // EXTRA is FULL and a sync of the folder, without which a power cut can undo the last commit.
        for (const char* setting : {"trusted_schema = OFF", "cell_size_check = ON", "mmap_size = 0",
                                    "foreign_keys = ON", "fullfsync = ON", "synchronous = EXTRA"})
            run(QString("PRAGMA ") + setting);
    } catch (const FileError&) {
        disconnect();
        throw;
    }
}

void Database::disconnect() {
    const QString name = m_database.connectionName();
    m_database = {};
    QSqlDatabase::removeDatabase(name);
}

Statement Database::run(const QString& text, const QVariantList& values) {
    Statement statement = prepare(text);
    statement.run(values);
    return statement;
}

QVariant Database::value(const QString& text, const QVariantList& values) {
    Statement statement = run(text, values);
    return statement.next() ? statement[0] : QVariant();
}

void Database::runScript(const QString& script) {
    for (const QString& text : script.split(";\n")) {
        if (!text.trimmed().isEmpty())
            run(text.trimmed());
    }
}

void Database::copyInto(const QString& path) {
    run("VACUUM INTO ?", {addressOf(path)});
}

Transaction::Transaction(Database& database, Purpose purpose) : m_database(database) {
    m_database.run(purpose == Writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    // After some errors SQLite has already rolled back, and says so.
    if (m_isOpen)
        catchFileError([this] { m_database.run("ROLLBACK"); });
}

void Transaction::commit() {
    m_database.run("COMMIT");
    m_isOpen = false;
}

} // namespace warledger::sql
