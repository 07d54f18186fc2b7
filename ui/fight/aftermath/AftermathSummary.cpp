#include "ui/fight/aftermath/AftermathSummary.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>

namespace warledger {

QString nameAmongAllies(const BattleTroop& troop, const RecordSide& side) {
    return side.armies.size() > 1 && !troop.army.isEmpty() ? fill("%1 (%2)", troop.name, troop.army) : troop.name;
}

QString lossesText(const Aftermath& aftermath, Side side) {
    Count fielded = 0;
    for (const TroopAftermath& line : aftermath.troops)
        fielded += line.troop.side == side ? line.troop.count : 0;
    Losses losses = lossesOf(aftermath, side);
    const Count fled = aftermath.sides[side].terms.survivorsScatter ? std::exchange(losses.scattered, 0) : 0;
    const QString lost = losses.total() == 0 ? fill(Text::tr("Lost none of %1."), grouped(fielded))
                                             : fill(Text::tr("Lost %1 of %2: %3."), grouped(losses.total()),
                                                    grouped(fielded), partsOf(losses, grouped).join(", "));
    return fled > 0 ? fill(Text::tr("%1 Another %2 scattered."), lost, grouped(fled)) : lost;
}

Card* makeAftermathCard(const RecordSide& side, Fate fate) {
    auto* card = new Card(side.name);
    // Such a side may have many survivors.
    const QString text = fate == Fate::Destroyed ? Text::tr("Destroyed as a force") : label(fate);
    card->addHeaderWidget(new PlainLabel(text, TextRole::Strong, Tone::Muted));
    card->setStripe(QColor(side.colour));
    card->body()->setSpacing(theme::em(0.4));
    return card;
}

QWidget* makeAftermathSummary(const Campaign& campaign, const Aftermath& aftermath) {
    auto* summary = new QWidget;
    summary->setObjectName("aftermathSummary");
    auto* row = new QHBoxLayout(summary);
    row->setContentsMargins({});
    for (const Side side : bothSides) {
        const RecordSide& record = campaign.find(aftermath.battle)->sides[side];
        Card* card = makeAftermathCard(record, aftermath.sides[side].fate);
        row->addWidget(card, 1);
        auto* losses = new PlainLabel(lossesText(aftermath, side));
        losses->setObjectName(fill("losses.%1", +side));
        losses->setWordWrap(true);
        card->body()->addWidget(losses);

        QStringList details;
        for (const TroopAftermath& line : aftermath.troops) {
            const auto isNamesake = [&](const TroopAftermath& other) {
                return &other != &line && other.troop.side == side && other.troop.name == line.troop.name;
            };
            if (line.troop.side == side && line.losses.total() > 0)
                details << fill("%1 %2 → %3",
                                std::ranges::any_of(aftermath.troops, isNamesake) ? nameAmongAllies(line.troop, record)
                                                                                  : line.troop.name,
                                grouped(line.troop.count), grouped(line.left()));
        }
        for (const HeroAftermath& hero : aftermath.heroes) {
            if (hero.hero.side == side && hero.fate && hero.fate != HeroFate::Lives)
                details << fill("%1: %2", hero.hero.name, label(*hero.fate).toLower());
            else if (hero.hero.side == side && hero.isDown() && hero.hero.supplies.hp > 0)
                details << fill(Text::tr("%1 fell, and lives"), Name(NameKind::Hero, hero.hero.name));
        }
        if (!details.isEmpty())
            card->body()->addWidget(makeNote(details.join(QStringLiteral(" · "))));
        card->body()->addStretch();
    }
    return summary;
}

} // namespace warledger
