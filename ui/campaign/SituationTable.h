#pragma once

#include "core/view/SituationView.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Workspace.h"

class QMenu;

namespace warledger {

/// Where every army is and how long it can last, under the sieges. Enter or a double click offers a row's orders.
class SituationTable : public SheetView {
    Q_OBJECT
public:
    explicit SituationTable(Workspace& workspace);
    void showWar(const SituationView& war);
    /// For the current row.
    void addOrders(QMenu* menu) const;
    /// Whether there is any place, march or food to tell of.
    static bool tellsAnything(const SituationView& war);

private:
    void offerOrders(QPoint where);

    Workspace& m_workspace;
    bool m_isGms = true;
};

/// What stores or a treasury hold, and how long that lasts, with the working in the tooltip.
SheetCell amountCell(const std::optional<ReserveView>& reserve);
SheetCell lastsCell(const std::optional<ReserveView>& reserve);

} // namespace warledger
