#include "core/view/tale/FightMoments.h"

#include "core/base/Text.h"
#include "core/view/tale/TaleRecorder.h"

#include <QRegularExpression>

namespace warledger {

FightMoments::FightMoments(TaleRecorder& recorder) : m_recorder(recorder), m_feats(featsIn(recorder.battle())) {
    std::erase_if(m_feats, [&recorder](const HeroFeat& feat) { return recorder.secrets().hides(feat.hero); });
}

bool FightMoments::hear(const Entry& entry) {
    m_tracker.follow(m_recorder.battle(), entry);
    for (const HeroFeat& feat : m_feats) {
        if (feat.entry == m_recorder.position())
            noteFeat(feat);
    }
    return m_tracker.isDuel() && entry.action.is<action::ChangeHp>();
}

void FightMoments::noteFeat(const HeroFeat& feat) {
    const Battle& battle = m_recorder.battle();
    const BattleSecrets& secrets = m_recorder.secrets();
    const Side side = battle.forces().heroes[feat.hero].side;
    if (feat.kind == FeatKind::Led && !secrets.hides(*feat.unit) && battle.forces().units[*feat.unit].count() > 1)
        m_recorder.note({Moment::Kind::Led, side, feat.hero, *feat.unit});
    if (!feat.fighter || secrets.hides(battle.tracker().fighters[*feat.fighter]))
        return;
    const Fighter& enemy = battle.tracker().fighters[*feat.fighter];
    // A tale has no room for every guard, and no use for their numbers.
    static const QRegularExpression numbered(R"( \d+$)");
    if (enemy.hero)
        m_recorder.note({Moment::Kind::Felled, side, feat.hero, *enemy.hero});
    else if (!enemy.foe.name.contains(numbered))
        m_recorder.note(
            {.kind = Moment::Kind::Felled, .side = side, .who = feat.hero, .whomName = secrets.name(enemy)});
}

void FightMoments::creditLeaders(std::vector<Moment>& moments) const {
    for (const HeroFeat& feat : m_feats) {
        const auto leftThemDown = [&feat](const Moment& moment) {
            return moment.entry <= feat.entry &&
                   std::ranges::count(moment.fallen(), feat.hero) > std::ranges::count(moment.risen, feat.hero);
        };
        if (std::ranges::any_of(moments, leftThemDown)) {
            std::erase_if(moments, [&feat](const Moment& moment) {
                return moment.kind == Moment::Kind::Led && moment.entry == feat.entry && moment.who == feat.hero;
            });
            continue;
        }
        for (Moment& moment : moments) {
            if ((feat.kind == FeatKind::Routed || feat.kind == FeatKind::Destroyed) && moment.entry == feat.entry &&
                moment.isDefeat() && moment.who.unit && moment.whom.unit == feat.unit)
                moment.captain = feat.hero;
        }
    }
}

} // namespace warledger
