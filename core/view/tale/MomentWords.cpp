#include "core/view/tale/MomentWords.h"

#include "core/base/Text.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger::tale {
namespace {

QString deedWordings(const Deed& deed) {
    if (deed.told)
        return "{who} {what}";
    const QStringList all{
        Text::tr("{who} took up the banner and carried it forward|{who} raised the banner of {side}"),
        Text::tr(
            "{who} struck past the enemy’s front rank at the troops behind|{who} got in among the enemy’s supports"),
        Text::tr("{who} brought a wounded comrade out of the press|{who} went back for a wounded comrade"),
        Text::tr("{who} stood over a wounded enemy and held back the blow|{who} spared a wounded enemy"),
        Text::tr("{who} turned the enemy’s flank|{who} found the end of the enemy’s line and got behind it"),
        Text::tr("{who} held the line|{who} stood in the line and would not be moved"),
        Text::tr("{who} seized the enemy’s banner|{who} fought through to the enemy’s banner and took it"),
        Text::tr("{who} swore vengeance on {foe}|{who} vowed that {foe} would pay"),
        Text::tr("{who} held a strong point against all comers|{who} stood at a strong point and would not be shifted"),
        Text::tr("{who} had a clear shot at the enemy’s leader"),
        Text::tr("{who} led a charge into the enemy’s ranks|{who} charged, and others followed"),
        Text::tr("{who} was cut off and fought on alone|{who} stood firm with the enemy on every side"),
    };
    return all.value((deed.bonus - 1) * deedsPerBonus + deed.deed - 1, all.first());
}

QString fallWordings(const Moment& moment) {
    if (!moment.who.hero)
        return Text::tr("the commander of {side} fell|{side} lost its commander");
    return moment.risen.empty() ? Text::tr("{who} was struck down|{who} went down in the press")
                                : Text::tr("{who} was struck down, but rose again|{who} fell, but did not stay down");
}

/// By the way in which the victors fight.
QString blowWordings(std::optional<UnitKind> kind, bool fled) {
    switch (kind.value_or(UnitKind::Foot)) {
    case UnitKind::Archer:
        return fled ? Text::tr("{who} drove {whom} from the field with volley after volley|{whom} broke under the "
                               "volleys of {who}")
                    : Text::tr("{who} shot down {whom}");
    case UnitKind::Cavalry:
        return fled ? Text::tr("{who} charged and drove {whom} from the field") : Text::tr("{who} rode down {whom}");
    case UnitKind::Flyer:
        return fled ? Text::tr("{who} swept down and put {whom} to flight")
                    : Text::tr("{who} swept down and destroyed {whom}");
    case UnitKind::Big: return fled ? Text::tr("{whom} fled before {who}") : Text::tr("{who} crushed {whom}");
    default:
        return fled ? Text::tr("{who} drove {whom} from the field|{who} put {whom} to flight|{whom} broke before {who} "
                               "and ran")
                    : Text::tr("{who} cut down {whom}|{who} made an end of {whom}");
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
        return fled ? Text::tr("{captain} led {who} in the attack that put {whom} to flight|with {captain} in the "
                               "lead, {who} drove {whom} from the field")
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
    case Shot: return Text::tr("{who} took aim at {whom} and drew blood|a shot from {who} wounded {whom}");
    case ShotDown: return Text::tr("{who} brought {whom} down with a single shot");
    case Felled: return Text::tr("{who} felled {whom} at close quarters|{who} struck {whom} down in the thick of it");
    case DuelWon:
        return Text::tr("{who} struck down {whom} in single combat|{whom} went down before {who} in single combat");
    case DuelDrawn:
        return Text::tr("{who} met {whom} in single combat, and both walked away|{who} traded blows with {whom}, but "
                        "neither could finish it");
    case DuelFatal: return Text::tr("{who} met {whom} in single combat, and they struck each other down");
    case DuelRefused:
        return Text::tr("{who} called {whom} out to single combat, but {whom} would not come|{whom} refused to face "
                        "{who} in single combat");
    case Fall: return fallWordings(moment);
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
    case Arrival: return Text::tr("{who} came up to join {side}|{side} was joined by {who}");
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
    QString wording = writer.choose(wordingsOf(moment, writer.facts()));
    const auto toldOfFall = [&moment](const TaleSentence& said) {
        return !said.moments.empty() && std::ranges::count(said.moments.back().risen, moment.who.hero) > 0;
    };
    if (moment.kind == Moment::Kind::Fall && moment.risen.empty() &&
        std::ranges::any_of(writer.sentences(), toldOfFall))
        wording = Text::tr("{who} went down once more");
    if (moments.size() > 1)
        wording = moment.captain ? Text::tr("with {captain} in the lead, {who} broke {first} and then {whom}")
                                 : Text::tr("{who} broke {first} and then {whom}");
    // Whoever fights somebody whom the listener knows is plainly of the other side.
    bool isPlaced =
        wording.contains("{side}") || wording.contains("{foe}") || cast.knows(moment.who) || cast.knows(moment.whom);
    const auto who = [&] {
        const bool placed = std::exchange(isPlaced, true);
        const Name name = moment.who.unit   ? cast.unit(*moment.who.unit, wording.contains("{captain}"))
                          : moment.who.hero ? cast.hero(*moment.who.hero, placed)
                                            : Name(moment.whoName);
        cast.setActing(moment.side);
        return name;
    };
    const auto whomOf = [&](const Moment& each, bool isTold) {
        if (each.whom.unit)
            return cast.unit(*each.whom.unit, isTold, each.kind != Moment::Kind::Led);
        return each.whom.hero ? cast.hero(*each.whom.hero, std::exchange(isPlaced, true)) : Name(each.whomName);
    };
    const QString clause = writer.words(
        moment.side, wording,
        {{"who", who},
         {"captain", [&] { return cast.hero(*moment.captain, !wording.startsWith("{captain}")); }},
         {"first", [&] { return whomOf(moments.front(), false); }},
         {"whom", [&] { return whomOf(moment, moments.size() > 1 || moment.kind == Moment::Kind::Led); }},
         {"what", plain(moment.who.unit ? asCommonNoun(moment.what) : moment.deed.told.value_or(moment.what))}});
    cast.setActing({});
    return clause;
}

void writeMission(TaleWriter& writer, const Moment& task) {
    const QString order = asTask(task.what);
    const bool isDone = task.kind == Moment::Kind::TaskDone;
    QString wordings = isDone ? Text::tr("{party} had a task apart from the battle, “{task}”, and saw it through")
                              : Text::tr("{party} had a task apart from the battle, “{task}”, but failed in it");
    if (!order.isEmpty())
        wordings = isDone ? Text::tr("{party} had set out to {task}, and succeeded")
                          : Text::tr("{party} had set out to {task}, but failed");
    const std::vector<HeroIx> party = partyOf(writer.facts(), task.side);
    if (party.empty())
        wordings.replace("{party}", Text::tr("{party} from {side}"));
    else if (std::ranges::none_of(party, [&writer](HeroIx hero) { return writer.cast().knows(hero); }))
        wordings.replace("{party}", Text::tr("{party}, on the side of {side},"));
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
