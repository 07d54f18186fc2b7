#pragma once

#include "core/rules/HouseRules.h"

#include <QDialog>

namespace warledger {

/// In the order of the dialog's tabs.
enum class HelpTopic { GettingStarted, TokenRules, UnitRules, Shortcuts, About };

/// The manual in brief. The rules are worded for the house rules given, and the shortcuts are read from the menus of
/// `window`, so neither can fall out of date.
class HelpDialog : public QDialog {
    Q_OBJECT
public:
    HelpDialog(HelpTopic topic, const HouseRules& rules, QWidget* window);
};

} // namespace warledger
