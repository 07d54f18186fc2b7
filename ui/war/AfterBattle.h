#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QLayout;

namespace warledger {

/// What a decided battle may lead to: the loser's retreat, a new holder, the end of a siege. It takes no room when
/// there is nothing to offer.
class AfterBattle : public QWidget {
    Q_OBJECT
public:
    AfterBattle(Workspace& workspace, QWidget* parent);
    /// Call it again whenever the campaign changes.
    void showBattle(BattleId id);

private:
    Workspace& m_workspace;
    BattleId m_battle;
    QLayout* m_offers;
};

} // namespace warledger
