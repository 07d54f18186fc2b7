#include "ui/widgets/Labels.h"

#include <QAccessible>
#include <QHelpEvent>
#include <QPainter>
#include <QStyle>
#include <QToolTip>

#include <algorithm>

namespace warledger {

QString toolTipText(const QString& text) {
    constexpr int longestLine = 60;
    if (text.isEmpty())
        return {};
    const QString spacing = text.size() > longestLine ? "pre-wrap" : "pre";
    return "<p style=\"white-space:" + spacing + "\">" + text.toHtmlEscaped() + "</p>";
}

QString menuText(const QString& text) {
    return QString(text).replace('&', "&&").replace('\t', ' ');
}

PlainLabel::PlainLabel(const QString& text, TextRole role, Tone tone, QWidget* parent) : QLabel(parent) {
    setTextFormat(Qt::PlainText);
    setText(text);
    if (role != TextRole::Body)
        theme::setTextRole(this, role);
    if (tone != Tone::Ink)
        theme::setTone(this, tone);
}

PlainLabel* makeHint(const QString& text) {
    auto* label = new PlainLabel(text, TextRole::Body, Tone::Muted);
    label->setWordWrap(true);
    return label;
}

QSize ElidingLabel::minimumSizeHint() const {
    const QSize whole = sizeHint();
    return {std::min(whole.width(), theme::em(3)), whole.height()};
}

bool ElidingLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), toolTipText(text()), this);
        return true;
    }
    return PlainLabel::event(event);
}

void ElidingLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const QRect area = contentsRect();
    const bool fits = fontMetrics().horizontalAdvance(text()) <= area.width();
    style()->drawItemText(&painter, area, static_cast<int>(alignment()) | Qt::TextSingleLine, palette(), isEnabled(),
                          fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, area.width()),
                          foregroundRole());
}

ErrorLine::ErrorLine(QWidget* parent) : PlainLabel({}, TextRole::Body, Tone::Danger, parent) {
    setObjectName("error");
    setWordWrap(true);
    hide();
}

void ErrorLine::showError(const QString& message, QWidget* field) {
    if (m_field)
        theme::setInvalid(m_field, false);
    m_field = field;
    if (m_field)
        theme::setInvalid(m_field, !message.isEmpty());
    setText(message);
    setVisible(!message.isEmpty());
    if (!message.isEmpty()) {
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void ErrorLine::dismiss() {
    showError({});
}

} // namespace warledger
