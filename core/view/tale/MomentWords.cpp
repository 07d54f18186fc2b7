#include "core/view/tale/MomentWords.h"

#include "core/base/Text.h"
#include "core/view/tale/Phrases.h"

#include <algorithm>

namespace warledger::tale {
namespace {

QString deedWordings(const Deed& deed) {
    if (deed.told)
        return "{who} {what}";
    const QStringList all{
        Text::tr("{who} caught up the banner and bore it forward for all to see"),
        Text::tr("{who} cut a path clean through to the enemy’s rear ranks"),
        Text::tr("{who} dragged a wounded comrade out of danger"),
        Text::tr("{who} spared a wounded enemy"),
        Text::tr("{who} swept past the end of the enemy’s line and turned its flank"),
        Text::tr("{who} held the line where it was hardest pressed"),
        Text::tr("{who} tore the enemy’s banner from its bearer’s hands"),
        Text::tr("{who} swore vengeance on {foe}"),
        Text::tr("{who} held a strong point against all comers"),
        Text::tr("{who} had a clear shot at the enemy’s leader"),
        Text::tr("{who} led a charge deep into the enemy’s ranks"),
        Text::tr("{who} stood alone with enemies on every side and would not yield a step"),
    };
    return all.value((deed.bonus - 1) * deedsPerBonus + deed.deed - 1, all.first());
}

QString fallWordings(const Moment& moment, const TaleFacts& facts) {
    if (!moment.who.hero)
        return Text::tr("the commander of {side} fell|{side} lost its commander");
    if (!moment.risen.empty())
        return Text::tr("{who} was struck down, but rose again");
    if (facts.find(*moment.who.hero)->fate == HeroFate::Dead && facts.find(*moment.who.hero)->pc)
        return Text::tr("{who} went down fighting, and did not rise|{who} was struck down, and lay still");
    return facts.sides[moment.side].leader == moment.who.hero
               ? Text::tr("{who} was struck down, leaving {side} without {its} leader|{who} fell in the thick of the "
                          "fight, leaving {side} without {its} leader")
               : Text::tr("{who} was struck down in the press|{who} went down under the enemy’s blows");
}

/// By the way in which the victors fight.
QString blowWordings(std::optional<UnitKind> kind, bool fled) {
    switch (kind.value_or(UnitKind::Foot)) {
    case UnitKind::Archer:
        return fled ? Text::tr("{who} loosed volley after volley at {whom} and drove {whomThem} from the field|{who} "
                               "put {whom} to flight with a hail of shot")
                    : Text::tr("{who} shot down {whom}");
    case UnitKind::Cavalry:
        return fled ? Text::tr("{who} thundered into {whom} and swept {whomThem} from the field|{who} charged home "
                               "and put {whom} to flight")
                    : Text::tr("{who} rode down {whom}");
    case UnitKind::Flyer:
        return fled ? Text::tr("{who} swept down out of the sky and put {whom} to flight")
                    : Text::tr("{who} swept down out of the sky and destroyed {whom}");
    case UnitKind::Big:
        return fled ? Text::tr("{who} crashed into {whom} and sent {whomThem} running")
                    : Text::tr("{who} crushed {whom}");
    default:
        return fled ? Text::tr("{who} fell upon {whom} and drove {whomThem} from the field|{who} bore down on {whom} "
                               "and put {whomThem} to flight|{who} tore into {whom} and sent {whomThem} running")
                    : Text::tr("{who} cut {whom} to pieces|{who} fell upon {whom} and cut {whomThem} down");
    }
}

/// A unit has fled or perished.
QString defeatWordings(const Moment& moment, const TaleFacts& facts) {
    const bool fled = moment.kind == Moment::Kind::Drove;
    if (moment.whoName.isEmpty() && moment.what.isEmpty())
        return fled ? Text::tr("{whom} broke and ran") : Text::tr("{whom} perished");
    if (moment.whoName.isEmpty())
        return fled ? Text::tr("{whom} was put to flight by {what}") : Text::tr("{whom} was destroyed by {what}");
    if (moment.what.isEmpty() && moment.captain)
        return fled ? Text::tr("{captain} led {who} straight at {whom} and put {whomThem} to flight|{captain} hurled "
                               "{who} against {whom} and drove {whomThem} from the field")
                    : Text::tr("{captain} led {who} straight at {whom} and cut {whomThem} to pieces");
    if (moment.what.isEmpty() && !fled && areNoSoldiers({moment.whomName}) && !facts.units[*moment.whom.unit].isMany &&
        moment.who.unit && facts.units[*moment.who.unit].isMany)
        return Text::tr("{who} dared to take on {whom}, and brought it crashing down|{who} threw everything at {whom}, "
                        "and destroyed it");
    if (moment.what.isEmpty())
        return blowWordings(moment.who.unit ? facts.units[*moment.who.unit].kind : std::nullopt, fled);
    if (moment.who.hero)
        return fled ? Text::tr("{who} cast {what} on {whom} and put {whomThem} to flight")
                    : Text::tr("{who} cast {what} on {whom} and destroyed {whomThem}");
    return fled ? Text::tr("{who} turned its {what} on {whom} and put {whomThem} to flight")
                : Text::tr("{who} turned its {what} on {whom} and destroyed {whomThem}");
}

QString wordingsOf(const Moment& moment, const TaleFacts& facts) {
    using enum Moment::Kind;
    const bool bySomebody = !moment.whoName.isEmpty();
    switch (moment.kind) {
    case Deed: return deedWordings(moment.deed);
    case Shot: return Text::tr("{who} took aim at {whom} and drew blood");
    case ShotDown: return Text::tr("{who} brought {whom} down with a single shot");
    case Felled:
        return Text::tr("{who} struck down {whom} in the thick of the battle|{who} felled {whom} in the press");
    case DuelWon: return Text::tr("{who} felled {whom} in single combat|{who} struck down {whom} in single combat");
    case DuelDrawn: return Text::tr("{who} fought {whom} to a standstill in single combat");
    case DuelFatal: return Text::tr("{who} met {whom} in single combat, and both went down");
    case DuelRefused: return Text::tr("{who} called {whom} out to single combat, but {whom} would not come");
    case Fall: return fallWordings(moment, facts);
    case Left:
        return bySomebody ? Text::tr("{who} left the field") : Text::tr("the commander of {side} left the field");
    case Led: return Text::tr("{who} fought at the head of {whom}");
    case Spell:
        return moment.who.hero ? Text::tr("{who} cast {what} on {whom}")
                               : Text::tr("{who} turned its {what} on {whom}");
    case Drove:
    case Slew: return defeatWordings(moment, facts);
    case Breach:
        return bySomebody ? Text::tr("{who} broke through the wall|{who} opened a breach in the wall")
                          : Text::tr("the wall was breached");
    case Stood:
        return facts.sufferedBy(moment) >= 0.3 && facts.sides[moment.side].lost.value > 0
                   ? Text::tr("{side} closed its thinned ranks and held")
                   : Text::tr("{side} took the blow and stood firm|{side} steadied its ranks and fought on");
    case FellBack:
        return Text::tr(
            "{side} lost heart, and began to give ground|{side} could take no more, and began to fall back");
    case CalledOff: return Text::tr("the order came for {side} to fall back");
    case Arrival: return Text::tr("{who} came hurrying up to the aid of {side}|{who} reached the field to join {side}");
    default: return moment.wordings;
    }
}

/// The troops that a moment befell: "the Archers", "a company of the Archers" or "the last of the Archers".
Name sufferersOf(TaleWriter& writer, const Moment& moment, bool placed) {
    const TaleFacts& facts = writer.facts();
    const TaleFacts::Company& company = facts.units[*moment.whom.unit];
    const Name troops = writer.cast().troopsOf(*moment.whom.unit, placed);
    if (!company.isPart || moment.kind == Moment::Kind::Led)
        return troops;
    const auto isAlike = [&company](const TaleFacts::Company& other) {
        return other.side == company.side && other.name == company.name;
    };
    const auto isGone = [&](const Moment& other) {
        return other.isDefeat() && (other.entry < moment.entry || other.isSameAs(moment)) &&
               isAlike(facts.units[*other.whom.unit]);
    };
    const auto toldOfOne = [&](const TaleSentence& said) { return std::ranges::any_of(said.moments, isGone); };
    if (moment.isDefeat() &&
        std::ranges::count_if(facts.moments, isGone) == std::ranges::count_if(facts.units, isAlike))
        return Name::phrase(fillClause(facts.lastBlow() && moment.isSameAs(*facts.lastBlow())
                                           ? Text::tr("the last of %1")
                                           : Text::tr("what remained of %1"),
                                       troops),
                            true);
    return Name::phrase(fillClause(std::ranges::any_of(writer.sentences(), toldOfOne)
                                       ? Text::tr("another company of %1")
                                       : Text::tr("a company of %1"),
                                   troops));
}

/// Whether the moment leaves the enemy with no leader.
bool fellsLeader(const TaleFacts& facts, const Moment& moment) {
    return moment.whom.hero && moment.whom.hero == facts.sides[foeOf(moment.side)].leader && moment.risen.empty() &&
           moment.fallen() == std::vector{*moment.whom.hero};
}

/// One wording for the moments, which may lean on what the tale has said so far.
QString wordingFor(TaleWriter& writer, const std::vector<Moment>& moments) {
    const Moment& moment = moments.back();
    const Cast& cast = writer.cast();
    QString wording = writer.choose(wordingsOf(moment, writer.facts()));
    const auto toldOfFall = [&moment](const TaleSentence& said) {
        return !said.moments.empty() && std::ranges::count(said.moments.back().risen, moment.who.hero) > 0;
    };
    if (moment.kind == Moment::Kind::Fall && moment.risen.empty() &&
        std::ranges::any_of(writer.sentences(), toldOfFall))
        wording = Text::tr("{who} went down once more");
    const TaleSentence& last = writer.sentences().back();
    if (moment.kind == Moment::Kind::Fall && moment.risen.empty() && moment.who.hero && !wording.contains("{side}") &&
        last.side == moment.side && !last.moments.empty() && last.moments.back().kind == Moment::Kind::Fall &&
        last.moments.back().who != moment.who)
        wording = Text::tr("{who} went down too");
    const auto toldOfTheSame = [&moment](const TaleSentence& said) {
        return !said.moments.empty() && said.moments.back().isDefeat() && said.side == moment.side &&
               said.moments.back().whoName == moment.whoName;
    };
    if (moment.isDefeat() && moment.what.isEmpty() && !moment.captain && !moment.whoName.isEmpty() &&
        toldOfTheSame(last))
        wording = moment.kind == Moment::Kind::Drove ? Text::tr("{who} turned on {whom} and scattered {whomThem}")
                                                     : Text::tr("{who} turned on {whom} and destroyed {whomThem}");
    if (moments.size() > 1 && moment.kind == Moment::Kind::Slew)
        wording = moment.captain ? Text::tr("{captain} led {who} in the attacks that destroyed {first} and then {whom}")
                                 : Text::tr("{who} destroyed {first} and then {whom}");
    else if (moments.size() > 1)
        wording = moment.captain ? Text::tr("{captain} led {who} in the attacks that broke {first} and then {whom}")
                                 : Text::tr("{who} broke {first} and then {whom}");
    if (fellsLeader(writer.facts(), moment) && cast.knows(moment.whom))
        wording += cast.hasShortName(foeOf(moment.side)) ? Text::tr(", robbing {foe} of {foeIts} leader")
                                                         : Text::tr(", robbing the enemy of its leader");
    return wording;
}

} // namespace

QString clauseOf(TaleWriter& writer, const std::vector<Moment>& moments) {
    Cast& cast = writer.cast();
    const Moment& moment = moments.back();
    if (moment.kind == Moment::Kind::Arrival) {
        std::vector<Name> came;
        came.reserve(moments.size());
        for (const Moment& each : moments)
            came.push_back(each.whoName);
        return writer.words(moment.side, wordingsOf(moment, writer.facts()),
                            {{"who", [&came] { return spokenList(came); }}});
    }
    const QString wording = wordingFor(writer, moments);
    const auto who = [&] {
        const Name name = moment.who.unit   ? cast.troopsOf(*moment.who.unit, wording.contains("{captain}"))
                          : moment.who.hero ? cast.hero(*moment.who.hero,
                                                        moment.kind == Moment::Kind::Fall && wording.contains("{side}"))
                                            : Name(moment.whoName);
        cast.setActing(moment.side);
        return name;
    };
    const auto whomOf = [&](const Moment& each, bool isTold) {
        if (each.whom.unit)
            return sufferersOf(writer, each, isTold);
        return each.whom.hero ? cast.hero(*each.whom.hero) : Name(each.whomName);
    };
    const QString clause = writer.words(
        moment.side, wording,
        {{"who", who},
         {"captain", [&] { return cast.hero(*moment.captain); }},
         {"whomThem", plain(moment.whom.unit && writer.facts().units[*moment.whom.unit].isMany ? Text::tr("them")
                                                                                               : Text::tr("it"))},
         {"first", [&] { return whomOf(moments.front(), false); }},
         {"whom", [&] { return whomOf(moment, moments.size() > 1 || moment.kind == Moment::Kind::Led); }},
         {"what", plain(moment.who.unit ? asCommonNoun(moment.what) : moment.deed.told.value_or(moment.what))}});
    cast.setActing({});
    return clause;
}

void writeAll(TaleWriter& writer, Moment::Kind kind) {
    constexpr int most = 3;
    int told = 0;
    for (const Moment& moment : writer.facts().moments) {
        if (moment.kind == kind && told++ < most)
            writer.add({Topic::Moment, moment.side, moment.round, {moment}}, clauseOf(writer, {moment}));
    }
}

} // namespace warledger::tale
