#include "ui/systems/custom/MemberRow.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/systems/custom/SystemUi.h"

#include <QGridLayout>
#include <QPainter>

namespace warledger::custom {

MemberRow::MemberRow(BattleSession& session, bool hasRollLine, std::function<void()> clicked)
    : m_session(session), m_clicked(std::move(clicked)), m_name(new ElidingLabel({}, TextRole::Strong)),
      m_bar(new QWidget), m_figures(new ElidingLabel({}, TextRole::Small, Tone::Muted)),
      m_states(new ElidingLabel({}, TextRole::Small, Tone::Accent)), m_roll(new ElidingLabel({}, TextRole::Small)),
      m_diceHolder(new QWidget) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* top = new QHBoxLayout;
    top->setSpacing(theme::em(0.5));
    top->addWidget(m_name);
    top->addWidget(m_bar);
    top->addWidget(m_states, 1);
    auto* lines = new QVBoxLayout;
    lines->setSpacing(0);
    lines->addLayout(top);
    lines->addWidget(m_figures);
    lines->addWidget(m_roll);

    auto* dice = new QGridLayout(m_diceHolder);
    dice->setContentsMargins({});
    dice->setSpacing(theme::em(0.15));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(theme::em(0.7), theme::em(0.2), theme::em(0.3), theme::em(0.2));
    row->addLayout(lines, 1);
    row->addWidget(m_diceHolder);
    m_roll->setVisible(hasRollLine);
}

void MemberRow::setFace(const Face& face) {
    constexpr int diceALine = 4;
    m_face = face;
    const CardView& card = face.card;
    setObjectName(fill("member.%1", card.member));
    setAccessibleName(card.name);
    m_name->setText(card.name);
    theme::setTone(m_name, card.out ? Tone::Muted : Tone::Ink);
    m_bar->setFixedSize(card.bar ? qRound(widthOfBar(*card.bar, theme::em(1.35))) : 0, theme::em(1.35));
    m_bar->setToolTip(card.bar
                          ? toolTipText(fill(Text::tr("%1: %2 of %3"), card.bar->title, card.bar->left, card.bar->full))
                          : QString());
    m_states->setText(card.out ? (card.count.isEmpty() ? Text::tr("down") : Text::tr("off the field"))
                               : dotted(card.states));
    m_figures->setText(figuresText(card.figures));
    m_figures->setVisible(!card.figures.empty() && m_roll->isHidden());
    m_roll->setText(face.roll.isEmpty() ? figuresText(card.figures) : face.roll);
    theme::setTone(m_roll, face.roll.isEmpty() ? Tone::Muted : Tone::Ink);
    setAccessibleDescription(dotted({m_bar->toolTip(), m_states->text(), m_figures->text()}));
    setToolTip(toolTipText(face.invitation.isEmpty() ? figuresText(card.values) : face.invitation));
    setCursor(face.invitation.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);

    while (m_dice.size() < face.dice.size()) {
        const int position = static_cast<int>(m_dice.size());
        auto* die = m_dice.emplace_back(new DieField(m_session));
        die->note()->hide();
        die->leaveRefusalsToScreen();
        static_cast<QGridLayout*>(m_diceHolder->layout())->addWidget(die, position / diceALine, position % diceALine);
    }
    for (std::size_t at = 0; at < m_dice.size(); ++at) {
        const bool isWanted = at < face.dice.size();
        if (!isWanted && m_dice[at]->box()->hasFocus())
            parentWidget()->setFocus();
        m_dice[at]->setKey(isWanted ? std::optional(face.dice[at]) : std::nullopt);
        m_dice[at]->setVisible(isWanted);
    }
    update();
}

DieField* MemberRow::awaitedDie() const {
    const auto found = std::ranges::find_if(m_dice, &DieField::isWaiting);
    return found == m_dice.end() ? nullptr : *found;
}

void MemberRow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const CardView& card = m_face.card;
    const QColor colour = card.out ? theme::colour(Tone::Edge) : theme::legible(m_face.colour);
    const bool isMarked = card.acting || card.targeted;
    painter.setPen(QPen(card.acting ? colour : theme::colour(card.targeted ? Tone::Ink : Tone::Line), isMarked ? 2 : 1,
                        card.targeted ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(card.acting ? theme::wash(m_face.colour) : theme::colour(card.out ? Tone::Sunken : Tone::Card));
    const QRectF box = QRectF(rect()).adjusted(1, 1, -1, -1);
    painter.drawRoundedRect(box, theme::em(0.3), theme::em(0.3));
    painter.fillRect(QRectF(box.left() + 2, box.top() + 4, theme::em(0.22), box.height() - 8), colour);
    painter.setFont(theme::font(TextRole::Small));
    if (card.bar)
        paintBar(painter, m_bar->geometry(), *card.bar, colour, theme::colour(Tone::Ink));
}

void MemberRow::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (!m_face.invitation.isEmpty())
        m_clicked();
}

} // namespace warledger::custom
