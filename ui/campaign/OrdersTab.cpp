#include "ui/campaign/OrdersTab.h"

#include "ui/campaign/OrdersSheet.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>

namespace warledger {

OrdersTab::OrdersTab(Workspace& workspace)
    : Page(workspace), m_sheet(new OrdersSheet(workspace.document())),
      m_view(named(new SheetView(m_sheet, TableUse::Editing), "ordersSheet", tr("Today’s orders"))),
      m_notes(named(makeHint({}), "orderNotes", tr("The chosen army’s way"))) {
    m_notes->setMinimumHeight(theme::em(3));
    m_notes->setAlignment(Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->addWidget(withErrorLine(m_view), 1);
    column->addWidget(m_notes);
    connect(m_view, &SheetView::currentIdChanged, this, &OrdersTab::showNotes);
    connect(m_sheet, &OrdersSheet::waitingChanged, this, &OrdersTab::invalidate);
    connect(m_sheet, &OrdersSheet::arrivalNeeded, this, [this](qint64 army) {
        if (m_view->indexWidget(m_view->currentIndex()))
            m_view->continueAt(army, OrdersSheet::Arrives);
    });
    connect(m_view, &SheetView::opened, this, [&workspace](qint64 army) { workspace.showArmy({army}); });
}

void OrdersTab::startOrders() {
    m_view->setCurrentId(m_sheet->idAt(0), OrdersSheet::Goal);
    m_view->setFocus();
}

void OrdersTab::refresh() {
    m_sheet->refresh();
    m_view->setColumnHidden(OrdersSheet::ByWater, !hasWaterRoutes(campaign()));
    m_view->fit();
    showNotes(m_view->currentId());
}

void OrdersTab::showNotes(qint64 army) {
    const QString notes = m_sheet->notesOn({army});
    m_notes->setText(notes.isEmpty() ? tr("Under Goes to, type the first letters of a place and press Enter. Orders "
                                          "take effect at once, and Undo takes back all that you typed here.")
                                     : notes);
}

} // namespace warledger
