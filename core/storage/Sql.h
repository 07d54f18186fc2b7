#pragma once

// SQLite through Qt Sql, with every failure thrown as a FileError (see FileProblem.h).

#include "core/storage/FileProblem.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

namespace warledger::sql {

/// A prepared statement. It must not outlive its Database.
class Statement {
public:
    /// Runs it with these values for its question marks. It may be run again.
    Statement& run(const QVariantList& values = {});
    /// Moves to the next row of the answer, if there is one.
    bool next();
    QVariant operator[](int column) const { return m_query->value(column); }

private:
    friend class Database;
    Statement(const QSqlDatabase& database, const QString& text);

    std::unique_ptr<QSqlQuery> m_query;
};

/// A connection to SQLite, which only the thread that made it may use. It syncs fully, and treats the file as
/// untrusted.
class Database {
public:
    /// Opens an existing file. It never creates one.
    explicit Database(const QString& path);
    /// An empty database in memory.
    Database();
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    Statement prepare(const QString& text) { return {m_database, text}; }
    /// Runs one statement.
    Statement run(const QString& text, const QVariantList& values = {});
    /// The first column of the first row, or an invalid QVariant.
    QVariant value(const QString& text, const QVariantList& values = {});
    /// Runs statements that each end with a semicolon at the end of a line.
    void runScript(const QString& script);
    /// Writes a compact copy into an empty file. No transaction may be open.
    void copyInto(const QString& path);

private:
    void connect(const QString& address);
    void disconnect();

    QSqlDatabase m_database;
};

/// A transaction rolls back unless it is committed. One for Reading sees a single state of the file throughout.
class Transaction {
public:
    enum Purpose : quint8 { Reading, Writing };
    Transaction(Database& database, Purpose purpose);
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit();

private:
    Database& m_database;
    bool m_isOpen = true;
};

[[noreturn]] void throwDamaged(const QString& cause);

} // namespace warledger::sql
