#include "ui/widgets/TabOrder.h"

#include <QLayout>
#include <QScrollArea>
#include <QSplitter>

namespace warledger {
namespace {

void collect(QWidget* widget, QWidgetList& stops);

void collect(const QLayout* layout, QWidgetList& stops) {
    for (int index = 0; layout != nullptr && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        collect(item->widget(), stops);
        collect(item->layout(), stops);
    }
}

void collect(QWidget* widget, QWidgetList& stops) {
    if (widget == nullptr)
        return;
    if (const auto* area = qobject_cast<QScrollArea*>(widget)) {
        collect(area->widget(), stops);
    } else if (const auto* splitter = qobject_cast<QSplitter*>(widget)) {
        for (int index = 0; index < splitter->count(); ++index)
            collect(splitter->widget(index), stops);
    } else if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
        stops << widget;
    } else {
        collect(widget->layout(), stops);
    }
}

} // namespace

void orderTabsByLayout(QWidget* root) {
    QWidgetList stops;
    collect(root->layout(), stops);
    for (qsizetype next = 1; next < stops.size(); ++next)
        QWidget::setTabOrder(stops[next - 1], stops[next]);
}

} // namespace warledger
