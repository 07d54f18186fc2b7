#pragma once

#include "ui/workspace/Page.h"

class QStackedLayout;

namespace warledger {

class AfterBattle;
class BattleList;

/// The Battles section: the list, or one battle as its status calls for: its set-up, its screen, or its bare result.
class BattlesPage : public Page {
    Q_OBJECT

public:
    explicit BattlesPage(Workspace& workspace, QWidget* parent = nullptr);
    void open(const Destination& destination) override;
    BattleId openBattle() const { return m_battle; }

protected:
    void refresh() override;

private:
    enum class View : quint8 { None, Setup, Screen, Result };

    QWidget* makeBar();
    QWidget* makeScreen();
    void showBattle(BattleId battle);
    void showView(View view);
    void showBar(const BattleRecord& record);
    /// Says so when deciding the open battle has flagged others.
    void tellOfNewFlags(const BattleRecord& record);

    QStackedLayout* m_stack;
    BattleList* m_list;
    QWidget* m_opened;
    ElidingLabel* m_name = nullptr;
    ElidingLabel* m_occasion = nullptr;
    QPushButton* m_reopen = nullptr;
    Notice* m_flag;
    AfterBattle* m_consequences = nullptr;
    QWidget* m_content = nullptr;
    View m_view = View::None;
    BattleId m_battle;
    /// While the open battle is undecided.
    std::optional<std::vector<BattleId>> m_flaggedBefore;
};

} // namespace warledger
