#pragma once

#include "core/campaign/Document.h"
#include "ui/odds/LiveForecast.h"

#include <QWidget>

class QComboBox;

namespace warledger {

class PlainLabel;

/// "What does this change do?": one battle's odds, length and losses under the old house rules and the new. It works
/// only while it is in view.
class RulesPreview : public QWidget {
    Q_OBJECT

public:
    explicit RulesPreview(System system, QWidget* parent = nullptr);

    /// Offers the campaign's battles, the latest first. Any of them is tried under this system.
    void offerBattles(const Document& document);
    /// Tries this battle, and offers no other.
    void setBattle(const BattleSetup& setup);
    /// `title` heads their column.
    void setOldRules(const HouseRules& rules, const QString& title);
    void setNewRules(const HouseRules& rules);
    /// Whether both columns are about the rules and the battle last given.
    bool isCurrent() const { return m_live[Old].isCurrent() && m_live[New].isCurrent(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum Column : quint8 { Old, New };
    struct Line {
        PlainLabel* caption = nullptr;
        std::array<PlainLabel*, 2> figures{};
    };

    void restart();
    void showFigures();

    System m_system;
    std::function<Result<BattleSetup>()> m_setup;
    std::array<HouseRules, 2> m_rules;
    std::array<LiveForecast, 2> m_live;
    QComboBox* m_battles;
    QWidget* m_table;
    PlainLabel* m_oldTitle;
    PlainLabel* m_remark;
    std::vector<Line> m_lines;
};

} // namespace warledger
