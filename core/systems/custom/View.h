#pragma once

// A rule-set battle's sides, units and heroes as cards, for the panel, the player screen and paper.

#include "core/systems/custom/State.h"
#include "core/view/BattleSecrets.h"

namespace warledger {
class TaleRecorder;
struct ViewInProgress;
} // namespace warledger

namespace warledger::custom {

using Figures = std::vector<std::pair<QString, QString>>; ///< title and value

/// Somebody as an audience may know them.
struct CardView {
    struct Bar {
        QString title;
        int left = 0;
        int full = 0;
        bool countsHarm = false; ///< it starts empty and fills, as wounds do
        bool isDie = false;
    };

    int member = 0;
    QString name;
    QString count; ///< of a unit's soldiers
    Emblem emblem;
    bool out = false;
    bool acting = false;
    bool targeted = false;
    std::optional<Bar> bar;
    int harm = 0;       ///< what is gone from its bar, which anybody can see
    Figures figures;    ///< the values that the rule set shows
    QStringList states; ///< "shaken 2", "engaged with Orcs"
    Figures values;     ///< all that it began with
};

struct FieldView {
    std::shared_ptr<const RuleSet> rules;
    QString pieces; ///< what the sides' tracks count
    PerSide<CardView> sides;
    PerSide<std::vector<CardView>> units;
    PerSide<std::vector<CardView>> heroes;
};

FieldView fieldViewOf(const Battle& battle, const BattleSecrets& secrets);
/// That of a rule-set battle's view.
const FieldView& fieldViewOf(const BattleView& view);
/// "Attack +3 · Defense 13"
QString figuresText(const Figures& figures);

Name nameOf(const BattleSecrets& secrets, const Party& party);
bool hides(const BattleSecrets& secrets, const Party& party);
Side sideOf(const Forces& forces, const Party& party);
/// "Support, d8 5, d6 2: 5 − 1 wounds = 4 against 4", as far as the audience may know it.
QString workingOf(const event::RollMade& made, const Forces& forces, const BattleSecrets& secrets);

// The parts of the SystemView
void describeBattle(const ViewInProgress& subject);
void narrate(const ViewInProgress& subject);
void recountBattle(TaleRecorder& recorder);

} // namespace warledger::custom
