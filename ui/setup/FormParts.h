#pragma once

// Small helpers for forms that show a stored value and commit each edit.

#include "core/campaign/Campaign.h"

#include <QStringList>

class QComboBox;
class QLabel;
class QSpinBox;
class QWidget;

namespace warledger {

/// A combo box that long names cannot widen, and that leaves the wheel to the page.
QComboBox* makeChoice(const QString& objectName, const QString& accessibleName);
/// A muted caption for `field`.
QLabel* makeCaption(const QString& text, QWidget* field);
/// `name` and the side's number, as an objectName: "morale1".
QString sideKey(const char* name, int side);

/// Its name, or "First side" while it has none.
QString sideTitle(const BattleSetup& setup, Side side);
/// A place, picked from the campaign's or typed anew.
QComboBox* makePlaceField();
/// Up to `most` of the lines, and then how many more there are.
QString firstLines(const QStringList& lines, int most);

// These show a value in a field without making it send a signal.
void showValue(QSpinBox* box, int value);
void showPlace(QComboBox* field, const Campaign& campaign, PlaceId place);

} // namespace warledger
