#pragma once

// Each opens the preview, from which the GM picks the edition and the paper, prints, and saves as PDF, Markdown or
// HTML.

#include "core/campaign/Document.h"

class QWidget;

namespace warledger {

/// For a battle that has begun.
void showBattleReport(QWidget* parent, Document& document, BattleId battle);
void showChronicle(QWidget* parent, Document& document);
void showMusterSheet(QWidget* parent, Document& document, ArmyId army);
/// With the battle's house rules, or else the campaign's.
void showRulesReference(QWidget* parent, Document& document, System system, BattleId battle = {});

// For a battle that has begun, or a planned one that could.
void showUnitCards(QWidget* parent, Document& document, BattleId battle);
void showWorksheet(QWidget* parent, Document& document, BattleId battle);

} // namespace warledger
