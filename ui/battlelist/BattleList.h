#pragma once

#include "ui/workspace/Page.h"

class QComboBox;
class QLineEdit;
class QTableView;

namespace warledger {

class BattleTable;

/// Every battle of the campaign, the latest first, with a search and filters. It reads no battle's log.
class BattleList : public Page {
    Q_OBJECT

public:
    explicit BattleList(Workspace& workspace, QWidget* parent = nullptr);
    void select(BattleId battle);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeFilters();
    void showArmies();
    void applyFilters();
    BattleId current() const;
    void openCurrent();
    void showMenu(const QPoint& position);

    PageHeader* m_header;
    QWidget* m_filters;
    QLineEdit* m_search = nullptr;
    QComboBox* m_status = nullptr;
    QComboBox* m_system = nullptr;
    QComboBox* m_army = nullptr;
    BattleTable* m_model;
    QTableView* m_table;
    EmptyHint* m_empty;
    EmptyHint* m_noMatch;
    QPushButton* m_first = nullptr;
};

} // namespace warledger
