#include "core/campaign/Aftermath.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/view/Knowledge.h"
#include "core/view/tale/Names.h"
#include "core/view/tale/Rewriting.h"
#include "core/view/tale/TaleContext.h"
#include "core/view/tale/TaleRecorder.h"

#include <limits>

namespace warledger {

BattleViewer::BattleViewer(const Campaign& campaign, Audience audience)
    : m_knowledge(std::make_shared<Knowledge>(campaign, audience)) {}

bool BattleViewer::knowsOf(BattleId id) const {
    const BattleRecord* record = m_knowledge->campaign().find(id);
    return record && m_knowledge->knows(*record);
}

BattleView BattleViewer::operator()(BattleId id, const Battle& battle, int wordsFromRound) const {
    const Campaign& campaign = m_knowledge->campaign();
    const BattleRecord* record = campaign.find(id);
    PerSide<SideSecrets> sides;
    for (const Side side : bothSides) {
        const std::vector<ArmyId>& armies = battle.setup().sides[side].armies;
        sides[side] = m_knowledge->sideOf(armies.empty() && record ? record->sides[side].armies : armies);
    }
    const BattleSecrets secrets(battle, m_knowledge->secrets(), sides);
    std::optional<Aftermath> aftermath = standingAftermath(campaign, id, battle);
    // The table learns a hero's fate when it is settled, and not while the GM weighs it.
    if (aftermath && !m_knowledge->isGm() && !record->isDecided()) {
        for (HeroAftermath& one : aftermath->heroes)
            one.fate.reset();
    }
    BattleView view = project(battle, secrets, wordsFromRound, aftermath ? &*aftermath : nullptr, [&] {
        return record ? taleContextOf(*m_knowledge, *record, battle.setup(),
                                      [this]() -> const ArmyPositions& { return positions(); })
                      : TaleContext();
    });
    addEmblems(view, battle);
    if (record && battle.isOver())
        applyRewriting(view.tale, *m_knowledge, *record, &battle);
    view.descendingAc = campaign.settings().descendingAc;
    if (record) {
        view.name = secrets.clean(record->name);
        view.date = campaign.dateText(record->day);
        view.place = m_knowledge->placeName(record->place);
    }
    return view;
}

const ArmyPositions& BattleViewer::positions() const {
    if (!m_positions)
        m_positions = std::make_shared<const ArmyPositions>(m_knowledge->campaign());
    return *m_positions;
}

void BattleViewer::addEmblems(BattleView& view, const Battle& battle) const {
    for (const Side side : bothSides) {
        view.sides[side].emblem = m_knowledge->emblemFor(battle.setup().sides[side].armies);
        for (HeroView& hero : view.sides[side].heroes) {
            if (const Hero* row = m_knowledge->campaign().find(battle.forces().heroes[hero.index].origin))
                hero.portrait = emblemOf(*row);
        }
    }
}

Tale BattleViewer::tale(BattleId id, const Battle* battle) const {
    if (battle)
        return (*this)(id, *battle, std::numeric_limits<int>::max()).tale;
    const Knowledge& known = *m_knowledge;
    const BattleRecord* record = known.campaign().find(id);
    if (!record || !record->draft || !record->ending)
        return {};
    const BattleSummary summary = known.summaryOf(*record);
    TaleFacts facts{.name = summary.name,
                    .context = taleContextOf(known, *record, *record->draft,
                                             [this]() -> const ArmyPositions& { return positions(); }),
                    .ending = *record->ending};
    const PerSide<std::vector<TroopView>> troops = known.recordedTroops(*record);
    for (const Side side : bothSides) {
        facts.sides[side] = {.name = summary.sides[side].name, .fate = record->sides[side].fate};
        muster(facts.sides[side], troops[side]);
    }
    const Aftermath aftermath = appliedAftermath(known.campaign(), id, record->draft->forces);
    for (HeroIx ix; ix < aftermath.heroes.size(); ++ix) {
        const HeroAftermath& one = aftermath.heroes[ix];
        const Side side = one.hero.side;
        if (!known.isGm() &&
            (one.hero.hidden || !known.knows(one.hero.origin) || known.sideOf(record->sides[side].armies).hidden))
            continue;
        facts.heroes.push_back({ix, tale::heroName(known.clean(one.hero.name)), side, one.hero.stats.pc,
                                one.after.hp == 0 && one.hero.supplies.hp > 0, one.fate.value_or(HeroFate::Lives)});
        if (record->draft->sides[side].general == ix)
            facts.sides[side].leader = ix;
    }
    Tale told = tell(facts);
    applyRewriting(told, known, *record, nullptr);
    return told;
}

BattleView viewOf(const Campaign& campaign, BattleId id, const Battle& battle, Audience audience, int wordsFromRound) {
    return BattleViewer(campaign, audience)(id, battle, wordsFromRound);
}

} // namespace warledger
