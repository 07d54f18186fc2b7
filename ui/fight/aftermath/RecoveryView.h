#pragma once

#include "ui/fight/BattleSession.h"

#include <QWidget>

namespace warledger {

class DieField;
class ErrorLine;
class PlainLabel;

/// The recovery dice of either system: a d6 for each token or hit die lost. It follows the battle by itself.
class RecoveryView : public QWidget {
    Q_OBJECT
public:
    explicit RecoveryView(BattleSession& session, QWidget* parent = nullptr);

private:
    /// A side's dice, or a unit's.
    struct Group {
        std::vector<DieField*> dice;
        PlainLabel* tally = nullptr;
    };
    QWidget* makeSide(Side side, const std::vector<PendingRoll>& allPending);
    void refresh();

    BattleSession& m_session;
    std::vector<Group> m_groups;
    PerSide<PlainLabel*> m_costs{};
};

} // namespace warledger
