#pragma once

#include "core/exchange/sheets/SheetInput.h"
#include "ui/widgets/SheetModel.h"
#include "ui/workspace/Workspace.h"

namespace warledger {

class SheetView;

/// A sheet of places, routes or wages on one day, whose cells follow a SheetRules. An edit goes to every selected cell
/// of its column, tables are pasted and copied, and a heading sorts. Each change is one step of undo.
class RuledSheet : public SheetModel {
    Q_OBJECT
public:
    RuledSheet(Workspace& workspace, const SheetRules& rules) : m_workspace(workspace), m_rules(rules) {}

    /// Makes the view of this sheet, which owns it.
    SheetView* makeView(const QString& objectName, const QString& accessibleName);
    /// Shows the campaign as it now is. What is typed holds from that day.
    void showDay(Day day);
    Understanding understand(const QString& typed) const override;

protected:
    std::vector<SheetCell> cellsOf(qint64 id) const override;
    Status edit(qint64 id, int column, const QVariant& value) override;
    Status add(const QString& line) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Change = std::function<Result<SheetRules::Ids>(SheetEdit&)>;
    /// Returns the rows that were changed. `news` is told to the GM, before the edit's own notes.
    Result<SheetRules::Ids> commit(const QString& step, const Change& change, const QString& news = {});
    void paste();
    void copy() const;
    void sortBy(int column);

    Workspace& m_workspace;
    const SheetRules& m_rules;
    SheetView* m_view = nullptr;
    Campaign m_campaign; ///< as it is shown
    Day m_day = 1;
    std::vector<SheetRules::Column> m_columns;
    QHash<qint64, int> m_order; ///< as last sorted, so that a row stays where it is while it is edited
    int m_ascending = -1;       ///< the column that was last sorted upwards
};

} // namespace warledger
