#pragma once

#include "ui/workspace/Page.h"

namespace warledger {

class OrdersSheet;
class PlainLabel;
class SheetView;

/// The orders sheet, and under it the way that the chosen army takes.
class OrdersTab : public Page {
    Q_OBJECT
public:
    explicit OrdersTab(Workspace& workspace);
    /// Puts the keyboard where the first army's goal is typed.
    void startOrders();

protected:
    void refresh() override;

private:
    void showNotes(qint64 army);

    OrdersSheet* m_sheet;
    SheetView* m_view;
    PlainLabel* m_notes;
};

} // namespace warledger
