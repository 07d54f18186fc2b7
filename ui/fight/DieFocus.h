#pragma once

// Which die the keyboard is on, and goes to next.

#include "core/battle/Battle.h"

class QWidget;

namespace warledger {

class DieField;

/// The field whose box has the keyboard in `within`'s window, or null.
DieField* focusedDie(const QWidget& within);
/// The die just undone; else the one in hand; else the first that waits after the one just entered, and round again.
DieField* nextDie(const QWidget& stage, const Battle& battle);
/// The roll that a new modifier is most likely for.
std::optional<RollKey> rollInHand(const QWidget& stage, const Battle& battle, const std::optional<RollKey>& toCome);

} // namespace warledger
