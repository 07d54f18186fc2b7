#include "ui/systems/units/UnitCard.h"

#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"
#include "ui/systems/units/UnitText.h"
#include "ui/theme/Zoom.h"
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
    if (text.isEmpty() || line.width() <= 0)
        return;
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

/// At the right of the line, as many of the parts as it has room for, from the first. Returns the rest.
QStringList writeRight(QPainter& painter, const QRect& line, QStringList parts, const QFont& font,
                       const QColor& colour) {
    QStringList rest;
    while (!parts.isEmpty() && QFontMetrics(font).horizontalAdvance(dotted(parts)) > line.width())
        rest.prepend(parts.takeLast());
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine, dotted(parts));
    return rest;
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
    QStringList lines{fill("%1 · %2 · %3", label(face.unit.kind), hitDiceText(face.unit), stateText()), face.statistics,
                      face.people};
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

void UnitCard::setLines(int lines, double scale) {
    m_lines = lines;
    m_scale = scale;
    update();
}

int UnitCard::heightFor(const QWidget& field, int lines, double scale) {
    const QFontMetrics body(theme::font(TextRole::Body, field, scale));
    const int smallLine = QFontMetrics(theme::font(TextRole::Small, field, scale)).height();
    return (lines == 1 ? smallLine : body.height()) + (lines - 1) * smallLine + 2 * paddingFor(body, lines);
}

QFont UnitCard::fontOf(TextRole role) const {
    return theme::font(role, *this, m_scale);
}

int UnitCard::em(double count) const {
    return theme::em(count * m_scale, *this);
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
    outline.addRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), em(0.3), em(0.3));
    painter.fillPath(outline, fill);
    if (!gone) {
        QPainterPath stripe;
        stripe.addRect(0, 0, em(0.3), height());
        painter.fillPath(outline.intersected(stripe), colour);
    }
    painter.strokePath(outline, edge);
}

void UnitCard::paintBadge(QPainter& painter, QRect& line) const {
    const int icon = QFontMetrics(fontOf(TextRole::Small)).ascent();
    if (!m_face.badge.isEmpty()) {
        QFont font = fontOf(TextRole::Small);
        font.setBold(true);
        const int width = QFontMetrics(font).horizontalAdvance(m_face.badge) + em(0.5);
        const QRect pill(line.right() - width + 1, line.top(), width, line.height());
        const bool chosen = m_face.role == CardRole::Target;
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::colour(chosen ? Tone::Accent : Tone::Selection));
        painter.drawRoundedRect(pill, em(0.25), em(0.25));
        painter.setFont(font);
        painter.setPen(theme::colour(chosen ? Tone::OnAccent : Tone::Ink));
        painter.drawText(pill, Qt::AlignCenter, m_face.badge);
        line.setRight(pill.left() - em(0.2));
    }
    if (m_face.helpsMost)
        theme::icon("star", Tone::Good).paint(&painter, takeSquare(line, icon));
    if (m_lines == 1 && m_face.unit.condition == UnitCondition::Disarray)
        theme::icon("warning", Tone::Warning).paint(&painter, takeSquare(line, icon));
    if (m_face.hidden)
        theme::icon("hidden", Tone::Accent).paint(&painter, takeSquare(line, icon));
    if (m_lines < 4 && m_face.unit.leader)
        theme::icon("heroes", Tone::Ink).paint(&painter, takeSquare(line, icon));
    if (m_lines > 1 && !m_face.notes.isEmpty())
        theme::icon("info", Tone::Muted).paint(&painter, takeSquare(line, icon));
}

void UnitCard::paintHitDice(QPainter& painter, QRect& line) const {
    const units::UnitState& unit = m_face.unit;
    const QColor colour = unit.isOnField() ? theme::legible(m_face.colour) : theme::colour(Tone::Muted);
    const double pitch = std::min<double>(em(0.7), line.width() * 0.55 / unit.startHd);
    if (pitch < em(0.35)) {
        writeLeft(painter, line, fill(tr("%1/%2 HD"), unit.hdLeft(), unit.startHd), fontOf(TextRole::Small),
                  theme::colour(Tone::Ink));
        return;
    }
    painter.setPen(QPen(colour, 1));
    for (int pip = 0; pip < unit.startHd; ++pip) {
        painter.setBrush(pip < unit.hdLeft() ? QBrush(colour) : QBrush());
        painter.drawEllipse(QPointF(line.left() + pitch * (pip + 0.45), line.center().y() + 1), pitch * 0.36,
                            pitch * 0.36);
    }
    line.setLeft(line.left() + qRound(pitch * unit.startHd) + em(0.3));
}

void UnitCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFrame(painter);

    const units::UnitState& unit = m_face.unit;
    const QFont small = fontOf(TextRole::Small);
    const QColor muted = theme::colour(Tone::Muted);
    const int padding = paddingFor(QFontMetrics(fontOf(TextRole::Body)), m_lines);
    const int smallLine = QFontMetrics(small).height();
    const int margin = padding + std::max(0, height() - heightFor(*this, m_lines, m_scale)) / 2;
    QRect inside = rect().adjusted(em(0.55), margin, -std::max(padding, em(m_lines == 1 ? 0.2 : 0.35)), -margin);
    if (const int size = std::min(inside.height(), em(3)); m_lines > 1 && inside.width() > size + em(14)) {
        paintEmblem(
            painter, QRect(inside.left(), inside.top(), size, inside.height()), emblemOf(unit.kind, m_face.name),
            unit.isOnField() ? theme::legible(m_face.colour) : theme::colour(Tone::Edge), theme::colour(Tone::Card));
        inside.setLeft(inside.left() + size + em(0.4));
    }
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
        first.setRight(first.right() - QFontMetrics(small).horizontalAdvance(left) - em(0.2));
    }
    // Those who have yet to act stand out by weight, so that the mark needs no colour and no room.
    QFont nameFont = m_lines == 1 ? small : fontOf(TextRole::Body);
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
        state << (m_face.isSurprised ? tr("surprised") : tr("acted"));
    writeLeft(painter, second, state.join(" · "), small, troubled ? theme::colour(Tone::Warning) : muted);
    const QColor briefColour = m_face.helpsMost ? theme::colour(Tone::Good) : muted;
    if (m_lines == 2) {
        const QStringList parts{m_face.brief, m_face.statistics, m_face.abilities, m_face.people};
        if (unit.isOnField())
            writeRight(painter, second, m_face.abilities.isEmpty() ? parts + m_face.notes : parts, small, briefColour);
        return;
    }
    QRect last = smallRow(1);
    writeLeft(painter, last, m_face.brief, small, briefColour);
    const QString notes = dotted(m_face.notes);
    const bool isRoomy = m_face.abilities.isEmpty() || QFontMetrics(small).horizontalAdvance(notes) <= last.width();
    writeLeft(painter, last, isRoomy ? notes : m_face.abilities, small, theme::colour(Tone::Warning));
    if (m_lines == 4) {
        QRect third = smallRow(2);
        writeLeft(painter, third, dotted({m_face.statistics, m_face.people}), small, muted);
    } else {
        const QStringList rest = writeRight(painter, second, {m_face.statistics, m_face.people}, small, muted);
        writeRight(painter, last, rest, small, muted);
    }
}

} // namespace warledger
