#include "ui/campaign/WagesTab.h"

#include "ui/campaign/RuledSheet.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>

namespace warledger {

WagesTab::WagesTab(Workspace& workspace)
    : Page(workspace), m_sheet(new RuledSheet(workspace, wageRules())),
      m_view(m_sheet->makeView("wages", tr("Wages and rations"))),
      m_date(named(new DateField, "wagesDate", tr("From"))) {
    auto* row = new QHBoxLayout;
    row->addWidget(makeHint(tr("For each soldier. Paste a table, or select several cells and type once.")), 1);
    row->addWidget(new PlainLabel(tr("Changes apply from")));
    row->addWidget(m_date);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row);
    column->addWidget(withErrorLine(m_view), 1);
    connect(m_date, &DateField::dayEdited, this, [this](Day day) {
        m_day = day == campaign().today() ? std::nullopt : std::optional(day);
        refresh();
    });
}

void WagesTab::open(const Destination& destination) {
    m_day.reset();
    refresh();
    const std::vector<const Troop*> lines = campaign().troops().of(destination.army);
    m_view->setCurrentId(lines.empty() ? m_sheet->idAt(0) : lines.front()->id.value, wageColumn::Wage);
    m_view->setFocus();
}

void WagesTab::refresh() {
    m_date->setCalendar(campaign().settings().calendar);
    m_date->setDay(m_day.value_or(campaign().today()));
    m_sheet->showDay(m_date->day());
    m_view->fit();
}

} // namespace warledger
