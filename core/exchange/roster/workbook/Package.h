#pragma once

#include "core/exchange/roster/Sheet.h"

#include <memory>

struct zip;

namespace warledger::workbook {

/// A zip file in memory. All that is unpacked from it counts against one limit.
class Package {
public:
    static Result<Package> open(const QByteArray& bytes);

    bool has(const QString& name) const;
    Result<QByteArray> read(const QString& name);

private:
    QByteArray m_bytes;
    std::shared_ptr<zip> m_archive;
    qint64 m_unpacked = 0;
};

} // namespace warledger::workbook
