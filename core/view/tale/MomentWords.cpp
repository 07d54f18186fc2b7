#include "core/view/tale/MomentWords.h"

#include "core/base/Text.h"
#include "core/view/tale/Phrases.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger::tale {
namespace {

QString deedWordings(const Deed& deed) {
    if (deed.told)
        return "{who} {what}";
    const QStringList all{
        Text::tr("{who} carried the banner forward"),
        Text::tr("{who} cut through to the enemy’s rear ranks"),
        Text::tr("{who} dragged a wounded comrade to safety"),
        Text::tr("{who} spared a wounded enemy"),
        Text::tr("{who} turned the enemy’s flank"),
        Text::tr("{who} held the line"),
        Text::tr("{who} seized the enemy’s banner"),
        Text::tr("{who} swore vengeance on {foe}"),
        Text::tr("{who} held a strong point against all comers"),
        Text::tr("{who} had a clear shot at the enemy’s leader"),
        Text::tr("{who} led a charge into the enemy’s ranks"),
        Text::tr("{who} fought on alone and surrounded"),
    };
    return all.value((deed.bonus - 1) * deedsPerBonus + deed.deed - 1, all.first());
}

QString fallWordings(const Moment& moment, const TaleFacts& facts) {
    if (!moment.who.hero)
        return Text::tr("the commander of {side} fell|{side} lost its commander");
    if (!moment.risen.empty())
        return Text::tr("{who} was struck down, but rose again");
    return facts.sides[moment.side].leader == moment.who.hero
               ? Text::tr("{who} was struck down at the head of {side}")
               : Text::tr("{who} was struck down|{who} went down fighting for {side}");
}

/// By the way in which the victors fight.
QString blowWordings(std::optional<UnitKind> kind, bool fled) {
    switch (kind.value_or(UnitKind::Foot)) {
    case UnitKind::Archer:
        return fled ? Text::tr("{who} drove {whom} from the field with volley after volley")
                    : Text::tr("{who} shot down {whom}");
    case UnitKind::Cavalry:
        return fled ? Text::tr("{who} charged and drove {whom} from the field") : Text::tr("{who} rode down {whom}");
    case UnitKind::Flyer:
        return fled ? Text::tr("{who} swept down and put {whom} to flight")
                    : Text::tr("{who} swept down and destroyed {whom}");
    case UnitKind::Big: return fled ? Text::tr("{whom} fled before {who}") : Text::tr("{who} crushed {whom}");
    default:
        return fled ? Text::tr("{who} drove {whom} from the field|{who} put {whom} to flight")
                    : Text::tr("{who} cut down {whom}");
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
        return fled ? Text::tr("{captain} led {who} in the attack that put {whom} to flight")
                    : Text::tr("{captain} led {who} in the attack that destroyed {whom}");
    if (moment.what.isEmpty())
        return blowWordings(moment.who.unit ? facts.units[*moment.who.unit].kind : std::nullopt, fled);
    if (moment.who.hero)
        return fled ? Text::tr("{who} cast {what} and put {whom} to flight")
                    : Text::tr("{who} cast {what} and destroyed {whom}");
    return fled ? Text::tr("{who} used its {what} to put {whom} to flight")
                : Text::tr("{who} used its {what} to destroy {whom}");
}

QString wordingsOf(const Moment& moment, const TaleFacts& facts) {
    using enum Moment::Kind;
    const bool bySomebody = !moment.whoName.isEmpty();
    switch (moment.kind) {
    case Deed: return deedWordings(moment.deed);
    case Shot: return Text::tr("{who} wounded {whom} with a shot");
    case ShotDown: return Text::tr("{who} brought {whom} down with a single shot");
    case Felled: return Text::tr("{who} struck down {whom} at close quarters");
    case DuelWon: return Text::tr("{who} struck down {whom} in single combat");
    case DuelDrawn: return Text::tr("{who} fought {whom} to a standstill in single combat");
    case DuelFatal: return Text::tr("{who} met {whom} in single combat, and both went down");
    case DuelRefused: return Text::tr("{who} called {whom} out to single combat, but {whom} would not come");
    case Fall: return fallWordings(moment, facts);
    case Left:
        return bySomebody ? Text::tr("{who} left the field") : Text::tr("the commander of {side} left the field");
    case Led: return Text::tr("{who} fought at the head of {whom}");
    case Spell:
        return moment.who.hero ? Text::tr("{who} cast {what} on {whom}")
                               : Text::tr("{who} used its {what} against {whom}");
    case Drove:
    case Slew: return defeatWordings(moment, facts);
    case Breach:
        return bySomebody ? Text::tr("{who} broke through the wall|{who} opened a breach in the wall")
                          : Text::tr("the wall was breached");
    case Stood:
        return Text::tr("{side} had been badly mauled, but stood firm|{side} closed its thinned ranks and held");
    case Arrival: return Text::tr("{who} came up to join {side}");
    default: return moment.wordings;
    }
}

/// "burn the bridge" for a mission that is called "Burn the bridge", and nothing for one that is no order.
QString asTask(QString name) {
    static const QStringList orders =
        QString(
            "ambush assassinate banish block blow break bring burn capture carry close cross cut defeat defend deliver "
            "destroy disrupt distract drive escort find flood foil free get guard hold infiltrate keep kidnap kill "
            "lead light lower lure open poison protect raid raise reach recover rescue retake sabotage save scale "
            "scout seal secure seize silence sink slay smash spike steal stop storm take topple unmask warn win")
            .split(' ');
    static const QStringList nounLinks{"of", "at", "on", "in", "from"};
    if (name.endsWith('.'))
        name.chop(1);
    // A clause in the present tense would jar in a tale, and is better quoted.
    static const QRegularExpression clause(R"(,|\b(?:is|are|has|have|will|can|before|while|when|which|who|that)\b)");
    const bool isOrder = name.contains(' ') && !name.contains(clause) &&
                         orders.contains(name.section(' ', 0, 0), Qt::CaseInsensitive) &&
                         !nounLinks.contains(name.section(' ', 1, 1));
    return isOrder ? name.front().toLower() + name.mid(1) : QString();
}

/// "fiery breath" for "Fiery breath", but "Wrath of Kord" as it is.
QString asCommonNoun(const QString& name) {
    return name.mid(1) == name.mid(1).toLower() && !name.contains(u'’') && !name.contains('\'') ? name.toLower() : name;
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
    QString wording = writer.choose(wordingsOf(moment, writer.facts()));
    const auto toldOfFall = [&moment](const TaleSentence& said) {
        return !said.moments.empty() && std::ranges::count(said.moments.back().risen, moment.who.hero) > 0;
    };
    if (moment.kind == Moment::Kind::Fall && moment.risen.empty() &&
        std::ranges::any_of(writer.sentences(), toldOfFall))
        wording = Text::tr("{who} went down once more");
    if (moments.size() > 1 && moment.kind == Moment::Kind::Slew)
        wording = moment.captain ? Text::tr("{captain} led {who} in the attacks that destroyed {first} and then {whom}")
                                 : Text::tr("{who} destroyed {first} and then {whom}");
    else if (moments.size() > 1)
        wording = moment.captain ? Text::tr("{captain} led {who} in the attacks that broke {first} and then {whom}")
                                 : Text::tr("{who} broke {first} and then {whom}");
    const auto who = [&] {
        const Name name = moment.who.unit   ? cast.unit(*moment.who.unit, wording.contains("{captain}"))
                          : moment.who.hero ? cast.hero(*moment.who.hero,
                                                        moment.kind == Moment::Kind::Fall && wording.contains("{side}"))
                                            : Name(moment.whoName);
        cast.setActing(moment.side);
        return name;
    };
    const auto whomOf = [&](const Moment& each, bool isTold) {
        if (each.whom.unit)
            return cast.unit(*each.whom.unit, isTold, each.kind != Moment::Kind::Led);
        return each.whom.hero ? cast.hero(*each.whom.hero) : Name(each.whomName);
    };
    const QString clause = writer.words(
        moment.side, wording,
        {{"who", who},
         {"captain", [&] { return cast.hero(*moment.captain); }},
         {"first", [&] { return whomOf(moments.front(), false); }},
         {"whom", [&] { return whomOf(moment, moments.size() > 1 || moment.kind == Moment::Kind::Led); }},
         {"what", plain(moment.who.unit ? asCommonNoun(moment.what) : moment.deed.told.value_or(moment.what))}});
    cast.setActing({});
    return clause;
}

void writeMission(TaleWriter& writer, const Moment& task) {
    const QString order = asTask(task.what);
    const bool isDone = task.kind == Moment::Kind::TaskDone;
    QString wordings = isDone ? Text::tr("{party} brought off the venture known as “{task}”")
                              : Text::tr("{party} failed in the venture known as “{task}”");
    if (!order.isEmpty())
        wordings = isDone ? Text::tr("{party} had set out to {task}, and succeeded")
                          : Text::tr("{party} had set out to {task}, but failed");
    const TaleSentence& last = writer.sentences().back();
    if (last.topic == Topic::Tide || (!last.moments.empty() && last.moments.back().kind != Moment::Kind::Setting))
        wordings = fill(Text::tr("meanwhile %1"), wordings);
    writer.write({Topic::Moment, task.side, task.round, {task}}, wordings,
                 {{"task", plain(order.isEmpty() ? task.what : order)}});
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
