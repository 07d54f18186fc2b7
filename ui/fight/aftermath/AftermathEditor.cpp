#include "ui/fight/aftermath/AftermathEditor.h"

#include "core/base/Text.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/aftermath/AftermathPart.h"
#include "ui/fight/aftermath/AftermathSummary.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"
#include "ui/widgets/Room.h"

#include <QBoxLayout>
#include <QSpinBox>

namespace warledger {

AftermathEditor::AftermathEditor(const Campaign& campaign, Aftermath aftermath, const PerSide<QStringList>& working,
                                 QWidget* parent)
    : QWidget(parent), m_campaign(campaign), m_aftermath(std::move(aftermath)), m_remarks(new Notice) {
    setObjectName("aftermathEditor");
    m_remarks->setObjectName("aftermathRemarks");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_remarks);
    auto* row = new QHBoxLayout;
    column->addLayout(row, 1);
    for (const Side side : bothSides)
        row->addWidget(makeSide(side, working[side]), 1);
    constexpr int sideBySide = 70;
    followRoom(
        this, [row](bool cramped) { row->setDirection(cramped ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight); },
        sideBySide);
    refresh();
    showRemarks();
}

QWidget* AftermathEditor::makeSide(Side side, const QStringList& working) {
    SideCard& own = m_sides[side];
    Card* card = makeAftermathCard(m_campaign.find(m_aftermath.battle)->sides[side], m_aftermath.sides[side].fate);
    QVBoxLayout& column = *card->body();
    own.summary = new PlainLabel({}, TextRole::Strong);
    own.summary->setObjectName(fill("losses.%1", +side));
    own.summary->setWordWrap(true);
    own.error = new ErrorLine;
    column.addWidget(own.summary);
    if (!working.isEmpty())
        column.addWidget(makeNote(fill(tr("By the rules: %1"), working.join("; "))));
    for (const auto makePart : {makeLossesPart, makeReturnsPart, makeEffectsPart, makeHeroesPart}) {
        own.parts.push_back(makePart(*this, side, *own.error));
        column.addWidget(own.parts.back());
    }
    column.addWidget(own.error);
    column.addStretch();
    return card;
}

void AftermathEditor::showAftermath(const Campaign& campaign, Aftermath aftermath) {
    m_campaign = campaign;
    m_aftermath = std::move(aftermath);
    refresh();
    showRemarks();
}

void AftermathEditor::edit(const QString& label, const std::function<void(Aftermath&)>& change) {
    const Aftermath before = m_aftermath;
    change(m_aftermath);
    refresh();
    if (m_aftermath != before)
        emit edited(label);
}

void AftermathEditor::refresh() {
    for (const Side side : bothSides) {
        m_sides[side].summary->setText(lossesText(m_aftermath, side));
        for (AftermathPart* part : m_sides[side].parts)
            part->refresh();
        if (check(side, false))
            m_sides[side].error->dismiss();
    }
}

void AftermathEditor::showRemarks() {
    QStringList lines = m_aftermath.lapsed;
    if (!lines.isEmpty())
        lines.prepend(tr("These decisions no longer apply. Your others are kept."));
    Forces forces;
    for (const HeroAftermath& one : m_aftermath.heroes)
        forces.heroes.push_back(one.hero);
    lines << heroDifferences(m_campaign, m_aftermath.battle, forces);
    if (lines.isEmpty())
        return m_remarks->hide();
    constexpr qsizetype mostShown = 6;
    const auto showAll = [this, lines] { showMessage(window(), tr("Before you apply it"), lines.join('\n')); };
    m_remarks->showNotice(lines.mid(0, mostShown).join('\n'), NoticeKind::Warning,
                          lines.size() > mostShown ? tr("All of them…") : QString(), showAll);
}

Status AftermathEditor::check(Side side, bool finishing) {
    for (AftermathPart* part : m_sides[side].parts)
        WL_TRY(part->check(finishing));
    return {};
}

Status AftermathEditor::finish() {
    for (QSpinBox* cell : findChildren<QSpinBox*>())
        cell->interpretText();
    // What is wrong comes before what is left to do.
    for (const bool finishing : {false, true}) {
        for (const Side side : bothSides)
            WL_TRY(check(side, finishing));
    }
    return validate(m_campaign, m_aftermath);
}

} // namespace warledger
