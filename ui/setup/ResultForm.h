#pragma once

// Battles that are recorded by their result alone.

#include "core/campaign/Plan.h"
#include "ui/workspace/Page.h"

namespace warledger {

/// Asks how a planned battle ended and what it cost, and applies that to the rosters.
void askForResult(QWidget* parent, Plan& plan);

/// Such a battle, once it is recorded.
class ResultView : public Page {
    Q_OBJECT

public:
    ResultView(Workspace& workspace, BattleId battle, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    BattleId m_battle;
    PageHeader* m_header;
    PlainLabel* m_notes;
    QScrollArea* m_summary;
};

} // namespace warledger
