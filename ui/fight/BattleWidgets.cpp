#include "ui/fight/BattleWidgets.h"

#include "core/base/Text.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>

#include <limits>

namespace warledger {

namespace {

bool takesTab(const QWidget& widget) {
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && !widget.focusProxy();
}

QRect placeOf(const QWidget& widget) {
    return {widget.mapToGlobal(QPoint()), widget.size()};
}

} // namespace

QColor sideColour(const Battle& battle, Side side) {
    return {colourOf(battle.setup(), side)};
}

Name sideName(const Battle& battle, Side side) {
    return battle.nameOf(side);
}

PlainLabel* makeNote(const QString& text) {
    auto* note = new PlainLabel(text, TextRole::Small, Tone::Muted);
    note->setWordWrap(true);
    QSizePolicy policy = note->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    note->setSizePolicy(policy);
    return note;
}

bool moveFocus(QWidget& within, int arrowKey) {
    const QWidget* from = QApplication::focusWidget();
    if (!from)
        return false;
    const QRect here = placeOf(*from);
    const bool vertical = arrowKey == Qt::Key_Up || arrowKey == Qt::Key_Down;
    const int way = arrowKey == Qt::Key_Down || arrowKey == Qt::Key_Right ? 1 : -1;

    QWidget* nearest = nullptr;
    int least = std::numeric_limits<int>::max();
    for (QWidget* other : within.findChildren<QWidget*>()) {
        if (other == from || !takesTab(*other) || !other->isVisible() || !other->isEnabled())
            continue;
        const QPoint offset = placeOf(*other).center() - here.center();
        const int along = way * (vertical ? offset.y() : offset.x());
        const int across = std::abs(vertical ? offset.x() : offset.y());
        const bool sameRow = std::abs(offset.y()) <= here.height() / 2;
        // Staying in the column counts for more than the nearest row.
        const int distance = along + 4 * across;
        if (along > 0 && sameRow != vertical && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    if (nearest)
        nearest->setFocus(Qt::TabFocusReason);
    return nearest != nullptr;
}

void tabThrough(QWidget& container) {
    // setTabOrder() passes over a widget that takes no focus at all.
    if (container.focusPolicy() == Qt::NoFocus)
        container.setFocusPolicy(Qt::ClickFocus);
    QWidget* last = &container;
    for (QWidget* widget : container.findChildren<QWidget*>()) {
        if (takesTab(*widget) && widget->window() == container.window())
            QWidget::setTabOrder(std::exchange(last, widget), widget);
    }
}

QString withKey(const QString& text, const QKeySequence& key) {
    return key.isEmpty() ? text : fill(Text::tr("%1 (%2)"), text, key.toString(QKeySequence::NativeText));
}

QPushButton* wireKey(QWidget& screen, QPushButton* button, const QKeySequence& key,
                     const std::function<void()>& pressed) {
    // A click must leave the keyboard on the die in hand.
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, &screen, pressed);
    if (!key.isEmpty()) {
        button->setToolTip(toolTipText(withKey(button->accessibleName(), key)));
        QAction* action = screen.addAction(button->accessibleName(), key);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setAutoRepeat(false);
        QObject::connect(action, &QAction::triggered, button, [button] {
            if (button->isVisible() && !QApplication::activePopupWidget())
                button->click();
        });
    }
    return button;
}

void retire(QWidget& view, const QObject& session) {
    for (QObject* part : view.findChildren<QObject*>()) {
        // A half-typed number must not be entered when its box loses the keyboard.
        if (qobject_cast<QLineEdit*>(part))
            part->blockSignals(true);
        QObject::disconnect(&session, nullptr, part, nullptr);
        part->setObjectName({});
    }
    if (view.isAncestorOf(QApplication::focusWidget()))
        view.parentWidget()->setFocus();
    view.hide();
    view.deleteLater();
}

Picker::Picker(QStringList choices, int firstDigit, QWidget* parent)
    : QWidget(parent), m_choices(std::move(choices)), m_firstDigit(firstDigit) {
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setAccessibleDescription(m_choices.value(0));
}

void Picker::setCurrent(int choice) {
    if (std::exchange(m_current, choice) == choice)
        return;
    setAccessibleDescription(m_choices.value(choice));
    update();
}

void Picker::setRemarks(const QStringList& remarks) {
    if (std::exchange(m_remarks, remarks) != remarks)
        update();
}

QSize Picker::sizeHint() const {
    const QFontMetrics metrics(theme::font(TextRole::Strong, *this));
    int widest = 0;
    for (const QString& choice : m_choices)
        widest = std::max(widest, metrics.horizontalAdvance(choice));
    return {(widest + theme::em(1.2, *this)) * count(), metrics.height() * 8 / 5};
}

QRectF Picker::cell(int choice) const {
    // Each has the same room beside its name, for its remark.
    const QFontMetrics metrics(theme::font(TextRole::Strong, *this));
    std::vector<double> before{0};
    for (const QString& name : m_choices)
        before.push_back(before.back() + metrics.horizontalAdvance(name));
    // Names that have no room are all cut by the same share.
    const double kept =
        std::clamp((width() - 2 - count() * theme::em(0.5, *this)) / std::max(1.0, before.back()), 0.0, 1.0);
    for (double& edge : before)
        edge *= kept;
    const double spare = (width() - 2 - before.back()) / count();
    const auto at = static_cast<std::size_t>(choice);
    return {1 + before[at] + spare * choice, 1, before[at + 1] - before[at] + spare, height() - 2.0};
}

void Picker::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), theme::em(0.3, *this), theme::em(0.3, *this));
    painter.fillPath(outline, theme::colour(Tone::Card));
    painter.setClipPath(outline);
    if (m_current >= 0)
        painter.fillRect(cell(m_current), theme::colour(Tone::Selection));
    painter.setClipping(false);

    for (int choice = 0; choice < count(); ++choice) {
        const bool chosen = choice == m_current;
        const QString remark = m_remarks.value(choice);
        painter.setPen(theme::colour(Tone::Line));
        if (choice > 0)
            painter.drawLine(cell(choice).topLeft(), cell(choice).bottomLeft());
        QRectF room = cell(choice).adjusted(theme::em(0.5, *this), 0, -theme::em(0.5, *this), 0);
        QRectF used;
        painter.setFont(theme::font(chosen ? TextRole::Strong : TextRole::Body, *this));
        painter.setPen(theme::colour(chosen && isEnabled() ? Tone::Ink : Tone::Muted));
        const bool roomy = room.width() > theme::em(8, *this);
        const QString name =
            painter.fontMetrics().elidedText(m_choices[choice], Qt::ElideRight, qRound(cell(choice).width()) - 2);
        painter.drawText(room, (roomy ? Qt::AlignVCenter : Qt::AlignCenter) | Qt::TextDontClip, name, &used);
        if (!roomy || remark.isEmpty())
            continue;
        room.setLeft(used.right() + theme::em(0.4, *this));
        painter.setFont(theme::font(TextRole::Small, *this));
        painter.setPen(theme::colour(chosen ? Tone::Ink : Tone::Muted));
        // A figure is never cut: the parts go on two lines, or one that has no room even then is left to the tooltip.
        const auto fits = [&](const QString& text) {
            return painter.fontMetrics().horizontalAdvance(text) <= room.width();
        };
        QStringList lines = fits(remark) ? QStringList{remark} : remark.split(" · ");
        lines.removeIf([&](const QString& line) { return !fits(line); });
        room.setHeight(room.height() / static_cast<double>(std::max<qsizetype>(1, lines.size())));
        for (const QString& line : std::as_const(lines)) {
            painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip, line);
            room.translate(0, room.height() - 1);
        }
    }
    painter.setPen(hasFocus() ? QPen(theme::colour(Tone::Accent), 2) : QPen(theme::colour(Tone::Line), 1));
    painter.drawPath(outline);
}

void Picker::keyPressEvent(QKeyEvent* event) {
    const int byDigit = event->key() - Qt::Key_0 - m_firstDigit;
    if (byDigit >= 0 && byDigit < count())
        emit picked(byDigit, true);
    else if (event->key() == Qt::Key_Left && m_current > 0)
        emit picked(m_current - 1, false);
    else if (event->key() == Qt::Key_Right && m_current + 1 < count())
        emit picked(m_current + 1, false);
    else
        event->ignore();
}

void Picker::mousePressEvent(QMouseEvent* event) {
    for (int choice = 0; choice < count(); ++choice) {
        if (event->button() == Qt::LeftButton && cell(choice).contains(event->position()))
            emit picked(choice, false);
    }
}

} // namespace warledger
