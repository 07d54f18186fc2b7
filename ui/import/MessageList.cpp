#include "ui/import/MessageList.h"

#include "core/base/Text.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Controls.h"

#include <QResizeEvent>

#include <algorithm>

namespace warledger {

MessageList::MessageList(QWidget* parent) : QListWidget(parent) {
    named(this, "importMessages", tr("Errors, warnings and notes"));
    setWordWrap(true);
    setIconSize({theme::em(1.15), theme::em(1.15)});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    hide();
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (const int source = item ? item->data(Qt::UserRole).toInt() : -1; source >= 0)
            emit sourceChosen(source);
    });
}

void MessageList::showMessages(const std::vector<ImportMessage>& messages, const std::set<int>& faulty) {
    constexpr int mostShown = 300;
    const QSignalBlocker quiet(this);
    clear();
    const QIcon icons[] = {theme::icon("info", Tone::Muted), theme::icon("warning", Tone::Warning),
                           theme::icon("close", Tone::Danger)};
    // Errors first, then what concerns the whole source, then the rest.
    const auto rank = [](const ImportMessage& message) {
        return message.severity == Severity::Error  ? 0
               : message.severity == Severity::Note ? 3
               : message.index < 0                  ? 1
                                                    : 2;
    };
    int unshown = 0;
    for (int wanted = 0; wanted < 4; ++wanted) {
        for (const ImportMessage& message : messages) {
            const bool mended = wanted == 0 && message.index >= 0 && !faulty.contains(message.index);
            if (rank(message) != wanted || mended)
                continue;
            if (count() == mostShown) {
                ++unshown;
                continue;
            }
            auto* item = new QListWidgetItem(icons[static_cast<int>(message.severity)], message.text, this);
            item->setData(Qt::UserRole, message.index);
        }
    }
    if (unshown > 0)
        (new QListWidgetItem(fill(tr("…and %1 more."), unshown), this))->setData(Qt::UserRole, -1);
    setVisible(count() > 0);
    fitHeight();
}

void MessageList::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitHeight();
}

void MessageList::fitHeight() {
    doItemsLayout();
    setFixedHeight(std::min(contentsSize().height() + 2 * frameWidth() + theme::em(0.2), theme::em(8)));
}

} // namespace warledger
