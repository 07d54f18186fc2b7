#include "ui/widgets/Room.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/Labels.h"

#include <QEvent>
#include <QPushButton>

#include <optional>

namespace warledger {
namespace {

class RoomWatcher : public QObject {
public:
    RoomWatcher(QWidget* widget, std::function<void(bool)> arrange, int wanted)
        : QObject(widget), m_widget(widget), m_arrange(std::move(arrange)), m_wanted(wanted) {
        widget->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::Show && watched == m_widget)
            m_widget->window()->installEventFilter(this);
        else if ((type != QEvent::Resize && type != QEvent::FontChange) || !m_widget->isVisible())
            return false;
        if (const bool cramped = isCramped(*m_widget, m_wanted); std::exchange(m_cramped, cramped) != cramped)
            m_arrange(cramped);
        return false;
    }

private:
    QWidget* m_widget;
    std::function<void(bool)> m_arrange;
    int m_wanted;
    std::optional<bool> m_cramped;
};

} // namespace

bool isCramped(const QWidget& widget, int wanted) {
    return widget.window()->width() < theme::em(wanted);
}

void followRoom(QWidget* widget, std::function<void(bool)> arrange, int wanted) {
    new RoomWatcher(widget, std::move(arrange), wanted);
}

void shedTextWhenCramped(QPushButton* button) {
    followRoom(button, [button, text = button->text(), tip = button->toolTip()](bool cramped) {
        button->setText(cramped ? QString() : text);
        button->setToolTip(cramped && tip.isEmpty() ? toolTipText(button->accessibleName()) : tip);
    });
}

} // namespace warledger
