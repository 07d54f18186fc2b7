#pragma once

// Before format 3, a set-up had the options of token and unit battles beside its own keys, and kept two marks for
// battles that were older still. These put each system's options under its key, and settle the marks. What is too
// damaged to convert is left as it is, for the reader to refuse.

#include <QJsonArray>
#include <QJsonObject>

namespace warledger {

namespace sql {
class Database;
}

void upgradeSetups(sql::Database& database);
/// `tables` and `logs` are those of an export.
void upgradeSetups(QJsonObject& tables, QJsonArray& logs);

} // namespace warledger
