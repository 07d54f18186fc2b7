#pragma once

#include "core/campaign/Plan.h"
#include "ui/widgets/Panels.h"

namespace warledger {

class HouseRulesEditor;
class RulesPreview;

/// A planned battle's own house rules. Closed, it names those that differ from the campaign's.
class BattleRulesCard : public Card {
    Q_OBJECT

public:
    explicit BattleRulesCard(Plan& plan);
    void refresh();

signals:
    void opened();

private:
    Status store(const HouseRules& rules);

    Plan& m_plan;
    QPushButton* m_reset;
    QPushButton* m_open;
    ErrorLine* m_error;
    System m_system; ///< of the two below, which are made when they are first shown
    QWidget* m_contents = nullptr;
    HouseRulesEditor* m_editor = nullptr;
    RulesPreview* m_preview = nullptr;
};

} // namespace warledger
