#include "ui/odds/RemedyOffer.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>

namespace warledger {

RemedyOffer::RemedyOffer(QWidget* parent)
    : QWidget(parent), m_text(new PlainLabel({}, TextRole::Strong, Tone::Warning)), m_column(new QVBoxLayout(this)) {
    setObjectName("remedies");
    m_text->setWordWrap(true);
    m_column->setContentsMargins({});
    m_column->setSpacing(theme::em(0.25));
    m_column->addWidget(m_text);
}

void RemedyOffer::showRemedies(double winnersCasualties, const std::vector<MeasuredRemedy>& remedies, bool allDie) {
    m_text->setText(fill(allDie ? tr("Even the winner would lose %1 of its troops, all dead.")
                                : tr("Even the winner would lose %1 of its troops."),
                         percentText(winnersCasualties)));
    for (QWidget* row : std::exchange(m_rows, {})) {
        row->hide();
        row->deleteLater();
    }
    const auto offer = [this](const QString& name, const QString& text, const std::function<void()>& take) {
        auto* words = new PlainLabel(text);
        words->setWordWrap(true);
        QPushButton* button = makeButton(tr("Use"), name);
        button->setAccessibleName(text);
        connect(button, &QPushButton::clicked, this, take);
        auto* line = new QHBoxLayout(m_rows.emplace_back(new QWidget));
        line->setContentsMargins({});
        line->addWidget(words, 1);
        line->addWidget(button);
        m_column->addWidget(m_rows.back());
    };
    for (const MeasuredRemedy& remedy : remedies)
        offer(fill("remedy%1", m_rows.size() + 1),
              fill(tr("%1: it loses %2."), remedy.change.text, percentText(remedy.winnersCasualties)),
              [this, change = remedy.change] { emit changeChosen(change); });
    if (allDie)
        offer("remedyWounded", tr("In this campaign, half of all losses are wounded, and back in 14 days."),
              [this] { emit woundedChosen(); });
}

} // namespace warledger
