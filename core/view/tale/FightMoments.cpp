#include "core/view/tale/FightMoments.h"

#include "core/base/Text.h"
#include "core/view/tale/TaleRecorder.h"

#include <QRegularExpression>

namespace warledger {

FightMoments::FightMoments(TaleRecorder& recorder) : m_recorder(recorder), m_feats(featsIn(recorder.battle())) {}

bool FightMoments::hear(const Entry& entry) {
    m_tracker.follow(m_recorder.battle(), entry);
    // The duel's result tells of a fall in it.
    bool isFallTold = m_tracker.isDuel() && entry.action.is<action::ChangeHp>();
    for (const HeroFeat& feat : m_feats) {
        if (feat.entry == m_recorder.position() && !m_recorder.secrets().hides(feat.hero))
            isFallTold = noteFeat(feat) || isFallTold;
    }
    return isFallTold;
}

bool FightMoments::noteFeat(const HeroFeat& feat) {
    const Battle& battle = m_recorder.battle();
    const BattleSecrets& secrets = m_recorder.secrets();
    Moment moment{.side = battle.forces().heroes[feat.hero].side, .who = feat.hero};
    if (feat.unit) {
        if (secrets.hides(*feat.unit) || feat.kind == FeatKind::Rallied || !battle.forces().heroes[feat.hero].stats.pc)
            return false;
        moment.whom = *feat.unit;
        moment.wordings =
            feat.kind == FeatKind::Led ? Text::tr("{who} went into battle at the head of {whom}.|{who} led {whom}.")
            : feat.kind == FeatKind::LostUnit
                ? Text::tr("{who} saw {whom} cut down to the last.|Of {whom}, whom {who} led, none came back.")
                : Text::tr("{who} led the attack that broke {whom}.|It was {who} who led the rush upon {whom}.");
        m_recorder.note(moment);
        return false;
    }
    const Fighter& enemy = battle.tracker().fighters[feat.fighter.value_or(0)];
    if (secrets.hides(enemy))
        return false;
    if (enemy.hero) {
        moment.whom = *enemy.hero;
        moment.wordings = Text::tr("{who} fought through to {whom}, and struck the last blow.|"
                                   "In the thick of it {who} cut {whom} down.");
        m_recorder.note(moment);
        return true;
    }
    // A tale has no room for every guard, and no use for their numbers.
    static const QRegularExpression numbered(R"( \d+$)");
    if (enemy.foe.name.contains(numbered) || (std::exchange(m_hasToldOfFoe, true) && !enemy.foe.commands))
        return false;
    moment.what = enemy.foe.name;
    moment.wordings = Text::tr("{who} met {what} hand to hand, and won.|{what} fell to {who}.");
    m_recorder.note(moment);
    return false;
}

} // namespace warledger
