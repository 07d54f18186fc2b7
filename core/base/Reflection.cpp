#include "core/base/Reflection.h"

namespace warledger {

QStringList splitKeys(std::string_view list) {
    QStringList keys = QString::fromLatin1(list.data(), static_cast<qsizetype>(list.size()))
                           .remove(' ')
                           .split(',', Qt::SkipEmptyParts);
    for (QString& key : keys)
        key[0] = key[0].toLower();
    return keys;
}

} // namespace warledger
