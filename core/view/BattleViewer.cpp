#include "core/battle/Muster.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Lives.h"
#include "core/view/CampaignView.h"
#include "core/view/knowledge/Knowledge.h"
#include "core/view/knowledge/Viewpoint.h"
#include "core/view/tale/Rewriting.h"
#include "core/view/tale/TaleContext.h"
#include "core/view/tale/TaleRecorder.h"

#include <limits>

namespace warledger {

BattleViewer::BattleViewer(const Campaign& campaign, Edition edition)
    : m_knowledge(std::make_shared<const Knowledge>(knowledgeOf(campaign, edition))) {
    const Settings& settings = campaign.settings();
    Secrets secrets{.audience = edition.audience,
                    .enemyStatistics = settings.playersSeeStatistics,
                    .odds = settings.playersSeeOdds,
                    .sidesAreJudged = true,
                    .descendingAc = settings.descendingAc,
                    .censor = m_knowledge->m_censor,
                    .names = campaign.names()};
    if (const auto& viewpoint = m_knowledge->m_viewpoint) {
        for (const Troop& troop : campaign.troops()) {
            if (viewpoint->hides(troop))
                secrets.troops << troop.id.value;
            if (viewpoint->isRough(troop.army))
                secrets.roughTroops << troop.id.value;
        }
    }
    m_secrets = std::make_shared<const Secrets>(std::move(secrets));
}

bool BattleViewer::knowsOf(BattleId id) const {
    const Campaign& campaign = m_knowledge->truth();
    const BattleRecord* record = campaign.find(id);
    if (!record || m_knowledge->isGm() || m_knowledge->campaign().find(id))
        return record != nullptr;
    // The table may still be shown a planned battle, and one in which both sides are hidden.
    const Viewpoint& viewpoint = *m_knowledge->m_viewpoint;
    if (viewpoint.hides(*record) || (viewpoint.edition().commander && !record->sideOf(viewpoint.commandersArmy())))
        return false;
    return record->status == BattleStatus::Planned || (record->day <= campaign.today() && !viewpoint.isPublic(*record));
}

Result<Battle> BattleViewer::planned(BattleId id) const {
    const Campaign& campaign = m_knowledge->truth();
    const BattleRecord* record = campaign.find(id);
    if (!record || !record->draft)
        return noLongerThere();
    BattleSetup setup = *record->draft;
    if (const Day today = campaign.today(); !m_knowledge->isGm() && record->day > today) {
        refreshSetup(campaign, setup, today);
        for (std::size_t position = setup.forces.heroes.size(); position-- > 0;) {
            const Hero* hero = campaign.find(setup.forces.heroes[position].origin);
            if (hero && hero->joined > today)
                removeHero(setup, HeroIx(position));
        }
    }
    return Battle::begin(setup);
}

/// Whether the audience gets the side's statistics: it has an army of theirs, or only armies that they know from
/// within, or one of their PCs has openly come to fight for it.
bool BattleViewer::isFriendly(const Battle& battle, Side side, const std::vector<ArmyId>& armies, Day day) const {
    const Viewpoint& viewpoint = *m_knowledge->m_viewpoint;
    const auto isOwn = [&](ArmyId army) { return viewpoint.owns(army, day); };
    const auto isKnownWithin = [&](ArmyId army) {
        return m_knowledge->m_sights.contains(army) && m_knowledge->m_sights.at(army).insideUntil >= day;
    };
    const auto isGuest = [&](const BattleHero& hero) {
        if (hero.side != side || !hero.stats.pc || hero.hidden || viewpoint.hides(hero.origin, day))
            return false;
        const ArmyId army =
            viewpoint.truth().find(hero.origin) ? heroOn(viewpoint.truth(), hero.origin, day).army : ArmyId();
        return army ? isOwn(army) : viewpoint.isForWholeParty();
    };
    const auto& mission = battle.setup().mission;
    return std::ranges::any_of(armies, isOwn) || (!armies.empty() && std::ranges::all_of(armies, isKnownWithin)) ||
           std::ranges::any_of(battle.forces().heroes, isGuest) ||
           (mission && mission->side == side && viewpoint.isForWholeParty());
}

BattleView BattleViewer::operator()(BattleId id, const Battle& battle, int wordsFromRound) const {
    const Campaign& campaign = m_knowledge->truth();
    const Viewpoint* viewpoint = m_knowledge->m_viewpoint.get();
    const BattleRecord* record = campaign.find(id);
    const BattleRecord* told = m_knowledge->campaign().find(id);
    const Day day = std::min(campaign.today(), record ? record->day : never);
    PerSide<std::vector<ArmyId>> armies;
    PerSide<SideSecrets> sides;
    for (const Side side : bothSides) {
        const std::vector<ArmyId>& named = battle.setup().sides[side].armies;
        armies[side] = named.empty() && record ? record->sides[side].armies : named;
        sides[side] = m_knowledge->sideOf(armies[side]);
        sides[side].friendly = viewpoint && isFriendly(battle, side, armies[side], day);
    }
    Secrets marks = *m_secrets;
    for (const BattleHero& hero : battle.forces().heroes) {
        if (viewpoint && viewpoint->hides(hero.origin, day))
            marks.heroes << hero.origin.value;
    }
    const BattleSecrets secrets(battle, marks, sides);
    std::optional<Aftermath> aftermath = standingAftermath(campaign, id, battle);
    // The table learns a hero's fate when it is settled, and not while the GM weighs it.
    if (aftermath && !m_knowledge->isGm() && !record->isDecided()) {
        for (HeroAftermath& one : aftermath->heroes)
            one.fate.reset();
    }
    BattleView view = project(battle, secrets, wordsFromRound, aftermath ? &*aftermath : nullptr, [&] {
        return told ? taleContextOf(*m_knowledge, *told, battle.setup()) : TaleContext();
    });
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        if (viewpoint) {
            shown.colour = QColor(viewpoint->colourOf(armies[side], shown.colour.name()));
            std::erase_if(armies[side], [&](ArmyId army) { return viewpoint->hides(army); });
        }
        shown.emblem = emblemOf(campaign, armies[side]);
        for (HeroView& hero : shown.heroes) {
            if (const Hero* row = campaign.find(battle.forces().heroes[hero.index].origin))
                hero.portrait = emblemOf(*row);
        }
    }
    if (told && battle.isOver())
        applyRewriting(view.tale, *m_knowledge, *told, &battle);
    view.descendingAc = campaign.settings().descendingAc;
    if (record) {
        view.name = secrets.name(NameKind::Battle, record->name);
        view.date = campaign.dateText(record->day);
        view.place = m_knowledge->placeName(record->place);
    }
    return view;
}

Tale BattleViewer::tale(BattleId id, const Battle* battle) const {
    if (battle)
        return (*this)(id, *battle, std::numeric_limits<int>::max()).tale;
    const Knowledge& known = *m_knowledge;
    const BattleRecord* record = known.truth().find(id);
    const BattleRecord* heard = known.campaign().find(id);
    if (!heard || !record->draft || !record->ending)
        return {};
    const BattleSummary summary = known.summaryOf(*heard);
    TaleFacts facts{
        .name = summary.name, .context = taleContextOf(known, *heard, *record->draft), .ending = *record->ending};
    const PerSide<std::vector<TroopView>> troops = known.recordedTroops(id);
    for (const Side side : bothSides) {
        facts.sides[side] = {.name = summary.sides[side].name, .fate = record->sides[side].fate};
        muster(facts.sides[side], troops[side]);
    }
    const Aftermath aftermath = appliedAftermath(known.truth(), id, record->draft->forces);
    for (HeroIx ix; ix < aftermath.heroes.size(); ++ix) {
        const HeroAftermath& one = aftermath.heroes[ix];
        const Side side = one.hero.side;
        if (!known.isGm() && (one.hero.hidden || known.m_viewpoint->hides(one.hero.origin, record->day) ||
                              known.sideOf(record->sides[side].armies).hidden))
            continue;
        const bool fell = one.after.hp == 0 && one.hero.supplies.hp > 0;
        facts.heroes.push_back({ix, known.m_censor(m_secrets->names(NameKind::Hero, one.hero.name)), side,
                                one.hero.stats.pc, one.hero.supplies.hp > 0, fell, fell, one.fate});
        if (record->draft->sides[side].general == ix)
            facts.sides[side].leader = ix;
    }
    Tale told = tell(facts);
    applyRewriting(told, known, *heard, nullptr);
    return told;
}

BattleView viewOf(const Campaign& campaign, BattleId id, const Battle& battle, Edition edition, int wordsFromRound) {
    return BattleViewer(campaign, edition)(id, battle, wordsFromRound);
}

} // namespace warledger
