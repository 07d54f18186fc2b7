#pragma once

#include <QStringList>

class QWidget;

namespace warledger {

/// A widget that can hold typing which is not in the campaign yet.
class Draft {
public:
    enum class Occasion : quint8 {
        Retry,  ///< the file can be written again: store what failed
        Closing ///< the last chance: store all of it
    };

    Draft() = default;
    virtual ~Draft() = default;
    Q_DISABLE_COPY_MOVE(Draft)

    /// Tries to store what has been typed, and returns the texts that are still not stored.
    virtual QStringList keep(Occasion occasion) = 0;
};

/// Calls keep() on every Draft inside `root`, visible or not, and returns all the texts that are still not stored.
QStringList keepDrafts(const QWidget& root, Draft::Occasion occasion);

} // namespace warledger
