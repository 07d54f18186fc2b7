#pragma once

#include "ui/preferences/Preferences.h"

#include <QSplitter>

namespace warledger {

/// Divides a filled splitter as the user last left it, or else by `percentages`.
inline void rememberSplitter(QSplitter* splitter, const QString& key, QList<int> percentages) {
    // Sizes that are all far too large are shrunk in proportion.
    for (int& share : percentages)
        share *= 100;
    splitter->setChildrenCollapsible(false);
    if (!splitter->restoreState(Preferences::instance().layout(key).toByteArray()))
        splitter->setSizes(percentages);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { Preferences::instance().setLayout(key, splitter->saveState()); });
}

} // namespace warledger
