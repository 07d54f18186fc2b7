#include "ui/systems/units/UnitCard.h"

#include "core/base/Text.h"
#include "core/systems/units/Wording.h"
#include "ui/systems/units/UnitText.h"
#include "ui/widgets/Labels.h"

#include <QPainter>
#include <QPainterPath>

namespace warledger {

namespace {

int paddingFor(const QFontMetrics& metrics, int lines) {
    return std::max(2, metrics.height() * lines / 11);
}

/// Draws what fits at the left of the line, and takes it from the line.
void writeLeft(QPainter& painter, QRect& line, const QString& text, const QFont& font, const QColor& colour) {
    const QFontMetrics metrics(font);
    const QString shown = metrics.elidedText(text, Qt::ElideRight, line.width());
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine, shown);
    line.setLeft(line.left() + metrics.horizontalAdvance(shown) + theme::em(0.3));
}

/// A square from the right of the line.
QRect takeSquare(QRect& line, int size) {
    const QRect square(line.right() - size + 1, line.center().y() - size / 2 + 1, size, size);
    line.setRight(square.left() - theme::em(0.2));
    return square;
}

} // namespace

UnitCard::UnitCard(QWidget* parent) : QAbstractButton(parent) {
    setFocusPolicy(Qt::NoFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
}

void UnitCard::setFace(const CardFace& face) {
    if (face == m_face)
        return;
    m_face = face;
    QStringList lines{fill("%1 · %2 · %3", label(face.unit.kind), hitDiceText(face.unit), stateText()),
                      face.statistics};
    if (face.role == CardRole::Legal || face.role == CardRole::Target)
        lines << fill(tr("Hit on %1"), face.badge);
    lines << face.advice << face.remark << face.notes;
    if (face.hidden)
        lines << tr("Hidden from the players");
    lines.removeAll(QString());
    setAccessibleName(face.name);
    setAccessibleDescription(lines.join(". "));
    setToolTip(toolTipText(face.name + '\n' + lines.join('\n')));
    update();
}

void UnitCard::setLines(int lines) {
    m_lines = lines;
    update();
}

int UnitCard::heightFor(const QFontMetrics& metrics, int lines) {
    const int smallLine = QFontMetrics(theme::font(TextRole::Small)).height();
    return (lines == 1 ? smallLine : metrics.height()) + (lines - 1) * smallLine + 2 * paddingFor(metrics, lines);
}

QString UnitCard::stateText() const {
    const units::UnitState& unit = m_face.unit;
    if (unit.condition != UnitCondition::Steady)
        return label(unit.condition);
    if (unit.hdLeft() == 0)
        return tr("Last stand");
    return m_face.yetToAct ? tr("Yet to act") : unit.acted ? tr("Has acted") : label(unit.condition);
}

void UnitCard::paintFrame(QPainter& painter) const {
    const bool gone = !m_face.unit.isOnField();
    const QColor colour = theme::legible(m_face.colour);
    QColor fill = theme::colour(gone || m_face.role == CardRole::Barred ? Tone::Paper : Tone::Card);
    QPen edge(theme::colour(underMouse() ? Tone::Muted : Tone::Line), 1, gone ? Qt::DashLine : Qt::SolidLine);
    if (m_face.role == CardRole::Acting) {
        fill = theme::wash(m_face.colour);
        edge = QPen(theme::colour(Tone::Ink), 2);
    } else if (m_face.role == CardRole::Target || m_face.role == CardRole::BarredTarget) {
        fill = theme::colour(Tone::Selection);
        edge = QPen(theme::colour(Tone::Accent), 2, m_face.role == CardRole::Target ? Qt::SolidLine : Qt::DotLine);
    } else if (m_face.unit.condition == UnitCondition::Disarray) {
        fill = theme::wash(theme::colour(Tone::Warning));
    }
    const double inset = edge.widthF() / 2;
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), theme::em(0.3), theme::em(0.3));
    painter.fillPath(outline, fill);
    if (!gone) {
        QPainterPath stripe;
        stripe.addRect(0, 0, theme::em(0.3), height());
        painter.fillPath(outline.intersected(stripe), colour);
    }
    painter.strokePath(outline, edge);
}

void UnitCard::paintBadge(QPainter& painter, QRect& line) const {
    const int icon = QFontMetrics(theme::font(TextRole::Small)).ascent();
    if (!m_face.badge.isEmpty()) {
        QFont font = theme::font(TextRole::Small);
        font.setBold(true);
        const int width = QFontMetrics(font).horizontalAdvance(m_face.badge) + theme::em(0.5);
        const QRect pill(line.right() - width + 1, line.top(), width, line.height());
        const bool chosen = m_face.role == CardRole::Target;
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::colour(chosen ? Tone::Accent : Tone::Selection));
        painter.drawRoundedRect(pill, theme::em(0.25), theme::em(0.25));
        painter.setFont(font);
        painter.setPen(theme::colour(chosen ? Tone::OnAccent : Tone::Ink));
        painter.drawText(pill, Qt::AlignCenter, m_face.badge);
        line.setRight(pill.left() - theme::em(0.2));
    }
    if (m_face.helpsMost)
        theme::icon("star", Tone::Good).paint(&painter, takeSquare(line, icon));
    if (m_lines == 1 && m_face.unit.condition == UnitCondition::Disarray)
        theme::icon("warning", Tone::Warning).paint(&painter, takeSquare(line, icon));
    if (m_face.hidden)
        theme::icon("hidden", Tone::Accent).paint(&painter, takeSquare(line, icon));
    if (m_lines > 1 && !m_face.notes.isEmpty())
        theme::icon("info", Tone::Muted).paint(&painter, takeSquare(line, icon));
}

void UnitCard::paintHitDice(QPainter& painter, QRect& line) const {
    const units::UnitState& unit = m_face.unit;
    const QColor colour = unit.isOnField() ? theme::legible(m_face.colour) : theme::colour(Tone::Muted);
    const double pitch = std::min<double>(theme::em(0.7), line.width() * 0.55 / unit.startHd);
    if (pitch < theme::em(0.35)) {
        writeLeft(painter, line, fill(tr("%1/%2 HD"), unit.hdLeft(), unit.startHd), theme::font(TextRole::Small),
                  theme::colour(Tone::Ink));
        return;
    }
    painter.setPen(QPen(colour, 1));
    for (int pip = 0; pip < unit.startHd; ++pip) {
        painter.setBrush(pip < unit.hdLeft() ? QBrush(colour) : QBrush());
        painter.drawEllipse(QPointF(line.left() + pitch * (pip + 0.45), line.center().y() + 1), pitch * 0.36,
                            pitch * 0.36);
    }
    line.setLeft(line.left() + qRound(pitch * unit.startHd) + theme::em(0.3));
}

void UnitCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFrame(painter);

    const units::UnitState& unit = m_face.unit;
    const QFont small = theme::font(TextRole::Small);
    const QColor muted = theme::colour(Tone::Muted);
    const int padding = paddingFor(fontMetrics(), m_lines);
    const int smallLine = QFontMetrics(small).height();
    const QRect inside =
        rect().adjusted(theme::em(0.55), padding, -std::max(padding, theme::em(m_lines == 1 ? 0.2 : 0.35)), -padding);
    const auto smallRow = [&](int fromBottom) {
        return QRect(inside.left(), inside.bottom() + 1 - fromBottom * smallLine, inside.width(), smallLine);
    };

    QRect first = inside.adjusted(0, 0, 0, -(m_lines - 1) * smallLine);
    paintBadge(painter, first);
    if (m_lines == 1) {
        const QString left = fill("%1/%2", unit.hdLeft(), unit.startHd);
        painter.setFont(small);
        painter.setPen(muted);
        painter.drawText(first, Qt::AlignRight | Qt::AlignVCenter, left);
        first.setRight(first.right() - QFontMetrics(small).horizontalAdvance(left) - theme::em(0.2));
    }
    // Those who have yet to act stand out by weight, so that the mark needs no colour and no room.
    QFont nameFont = m_lines == 1 ? small : font();
    nameFont.setBold(m_face.yetToAct);
    nameFont.setStrikeOut(!unit.isOnField());
    const bool faint = !unit.isOnField() || m_face.role == CardRole::Barred;
    painter.setFont(nameFont);
    painter.setPen(faint ? muted : theme::colour(Tone::Ink));
    // Split stacks differ only at the end of their names.
    painter.drawText(first, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                     QFontMetrics(nameFont).elidedText(m_face.name, Qt::ElideMiddle, first.width()));
    if (m_lines == 1)
        return;

    QRect second = smallRow(m_lines - 1);
    paintHitDice(painter, second);
    const bool troubled = unit.isOnField() && (unit.condition == UnitCondition::Disarray || unit.hdLeft() == 0);
    QStringList state;
    if (troubled || !unit.isOnField())
        state << stateText();
    if (unit.hits > 0 && unit.isOnField())
        state << (unit.hits == 1 ? tr("1 hit") : fill(tr("%1 hits"), unit.hits));
    if (unit.isOnField() && unit.acted)
        state << tr("acted");
    writeLeft(painter, second, state.join(" · "), small, troubled ? theme::colour(Tone::Warning) : muted);
    const QString& more = m_face.brief.isEmpty() ? m_face.statistics : m_face.brief;
    const QColor moreColour = m_face.helpsMost ? theme::colour(Tone::Good) : muted;
    if (m_lines == 3) {
        QRect third = smallRow(1);
        writeLeft(painter, third, more, small, moreColour);
    } else if (unit.isOnField() && QFontMetrics(small).horizontalAdvance(more) <= second.width()) {
        painter.setPen(moreColour);
        painter.drawText(second, Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine, more);
    }
}

} // namespace warledger
