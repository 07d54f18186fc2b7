#include "ui/widgets/Draft.h"

#include <QPointer>
#include <QWidget>

namespace warledger {

QStringList keepDrafts(const QWidget& root, Draft::Occasion occasion) {
    // Storing one may rebuild the page of another.
    QList<QPointer<QWidget>> widgets;
    for (QWidget* widget : root.findChildren<QWidget*>())
        widgets << widget;
    QStringList unsaved;
    for (const QPointer<QWidget>& widget : std::as_const(widgets)) {
        if (auto* draft = dynamic_cast<Draft*>(widget.data()))
            unsaved += draft->keep(occasion);
    }
    return unsaved;
}

} // namespace warledger
