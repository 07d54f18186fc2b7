#pragma once

#include "core/battle/HouseRules.h"
#include "core/battle/Vocabulary.h"

#include <QDialog>

namespace warledger {

enum class HelpTopic { GettingStarted, Rules, Shortcuts, About };

/// The manual in brief. The rules are worded for the house rules given, and the shortcuts are read from the menus of
/// `window`, so neither can fall out of date.
class HelpDialog : public QDialog {
    Q_OBJECT
public:
    /// `system` says whose rules, for that topic.
    HelpDialog(HelpTopic topic, System system, const HouseRules& rules, QWidget* window);
};

} // namespace warledger
