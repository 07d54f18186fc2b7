#include "ui/fight/MissionChoices.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/ServiceRecord.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>
#include <QMenu>

namespace warledger {

bool hasMission(const Battle& battle) {
    return battle.setup().mission && battle.rules().missionAction(MissionStatus::Open, false).has_value();
}

MissionStatus missionStatusOf(const Battle& battle) {
    return ServiceRecord(battle).mission();
}

void addMissionChoices(QMenu& menu, BattleSession& session) {
    const MissionStatus now = missionStatusOf(session.battle());
    const auto add = [&](const QString& text, MissionStatus status, bool ends) {
        const std::optional<Action> mark = session.battle().rules().missionAction(status, ends);
        if (!mark || (!ends && status == now))
            return;
        addOverruling(menu, text, "mission." + enumKey(status) + (ends ? ".end" : ""), [&session, choice = *mark] {
            session.tell(session.act(choice));
        })->setEnabled(session.battle().check(*mark).has_value());
    };
    add(Text::tr("Won, and that wins the battle"), MissionStatus::Won, true);
    add(Text::tr("Won, but the battle goes on"), MissionStatus::Won, false);
    menu.addSeparator();
    add(Text::tr("Lost, and that loses the battle"), MissionStatus::Lost, true);
    add(Text::tr("Lost, but the battle goes on"), MissionStatus::Lost, false);
    menu.addSeparator();
    add(Text::tr("Still open"), MissionStatus::Open, false);
}

bool awaitsMissionAnswer(const Battle& battle) {
    if (!battle.isOver() || !hasMission(battle) || missionStatusOf(battle) != MissionStatus::Open)
        return false;
    const Action undecided = battle.rules().missionAction(MissionStatus::Open, false).value_or(Action());
    return std::ranges::none_of(battle.entries(), [&](const Entry* entry) {
        return entry->phase == Phase::Over && entry->action == undecided;
    });
}

QWidget* makeMissionQuestion(BattleSession& session) {
    auto* card = new Card;
    card->setObjectName("missionQuestion");
    auto* question = new PlainLabel(fill(Text::tr("The mission is still open: %1. What became of it?"),
                                         session.battle().setup().mission.value_or(Mission()).name),
                                    TextRole::Strong, Tone::Warning);
    question->setWordWrap(true);
    auto* row = new QHBoxLayout;
    card->body()->addLayout(row);
    row->addWidget(question, 1);
    for (const auto& [status, text] :
         {std::pair(MissionStatus::Won, Text::tr("Won")), std::pair(MissionStatus::Lost, Text::tr("Lost")),
          std::pair(MissionStatus::Open, Text::tr("Undecided"))}) {
        QPushButton* answer = makeButton(text, "missionAnswer." + enumKey(status));
        QObject::connect(answer, &QPushButton::clicked, card, [&session, said = status] {
            if (const std::optional<Action> mark = session.battle().rules().missionAction(said, false))
                session.tell(session.act(*mark));
        });
        row->addWidget(answer);
    }
    QObject::connect(&session, &BattleSession::changed, card,
                     [card, &session] { card->setVisible(awaitsMissionAnswer(session.battle())); });
    if (!awaitsMissionAnswer(session.battle()))
        card->hide();
    return card;
}

} // namespace warledger
