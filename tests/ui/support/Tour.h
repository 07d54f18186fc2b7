#pragma once

// Walking through every page, for what must hold on all of them.

#include "tests/ui/support/Desk.h"

namespace warledger::test {

using Inspector = std::function<void(QWidget* window)>;

enum class Dialogs {
    OfTheWindow,
    OfEveryPage, ///< also whatever a button or menu item that ends in "…" opens
};

/// Each section, one battle of each system at each stage, and dialogs. It fights the planned battles, and ends with the
/// campaign closed.
void tour(Desk& desk, const Inspector& inspect, Dialogs dialogs = Dialogs::OfTheWindow);

/// The names of the object's ancestors and its own, to say where a fault is.
QString pathTo(const QObject* object);

} // namespace warledger::test
