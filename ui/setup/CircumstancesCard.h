#pragma once

#include "core/campaign/Plan.h"
#include "ui/widgets/Panels.h"

class QCheckBox;
class QGridLayout;

namespace warledger {

/// The system's circumstances and the GM's own, each with a box a side. Closed, it names those that are ticked.
class CircumstancesCard : public Card {
    Q_OBJECT

public:
    CircumstancesCard(Document& document, Plan& plan);
    void refresh();

signals:
    void opened();

private:
    /// What one row shows.
    struct Offer {
        QString key;
        QString name;
        QString effect;
        PerSide<bool> ticked{};
        std::function<Status(BattleSetup&, Side, bool)> tick;
        CircumstanceId id; ///< of one of the campaign's
    };
    struct Row {
        PlainLabel* name = nullptr;
        PlainLabel* effect = nullptr;
        PerSide<QCheckBox*> boxes{};
    };

    std::vector<Offer> offers() const;
    void makeRows();

    Document& m_document;
    Plan& m_plan;
    QPushButton* m_open;
    QWidget* m_contents;
    QGridLayout* m_grid;
    PlainLabel* m_hint;
    ErrorLine* m_error;
    std::vector<Offer> m_offers;
    std::vector<Row> m_rows;
    PerSide<PlainLabel*> m_sideNames{};
};

/// Edits one of the campaign's circumstances, or with no id makes one. The dialog shows its effects under the plan's
/// system.
void askForCircumstance(QWidget* parent, Document& document, Plan& plan, CircumstanceId id);

} // namespace warledger
