#pragma once

// The pages of the manual that are made from the running program: each system's rules, the shortcuts, and About.

#include "core/battle/Vocabulary.h"
#include "ui/help/Manual.h"

namespace warledger {

inline const QString shortcutsPage = "shortcuts";
inline const QString aboutPage = "about";
QString rulesPage(System system);

std::vector<ManualPage> generatedPages(const HouseRules& rules, const QWidget* window);

} // namespace warledger
