// The fighting: its turn, and the few moments most worth telling, in the order of events.

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/tale/TaleWriter.h"

#include <algorithm>
#include <limits>

namespace warledger::tale {
namespace {

using MomentKind = Moment::Kind;

QString deedWordings(const Deed& deed) {
    // The GM's own words must not be taken for the marks of a wording.
    if (deed.told)
        return "{who} " + QString(*deed.told).replace('|', '/').replace('{', '(').replace('}', ')') + "{when}.";
    const QStringList all{
        Text::tr(
            "{who} took up the banner of {side} and bore it forward{when}.|It was {who} who raised the banner{when}.|"
            "The banner went forward{when} in the hands of {who}."),
        Text::tr("{who} got in among the enemy's supports{when}.|{who} struck past the front rank{when}, at the troops "
                 "behind.|"
                 "The rear ranks of {foe} felt the hand of {who}{when}."),
        Text::tr("{who} brought a wounded comrade out of the press{when}.|One of the wounded owed a life to {who}.|"
                 "{who} went back{when} for a comrade who could not stand."),
        Text::tr("{who} had a wounded enemy at mercy{when}, and held back the blow.|{who} spared a wounded foe{when}.|"
                 "One of the enemy's wounded lived because {who} chose it."),
        Text::tr("{who} turned the flank{when}.|{who} found the end of the enemy's line{when}, and got behind it.|"
                 "The flank of {foe} gave before {who}{when}."),
        Text::tr("{who} held the line{when}.|Where {who} stood, the line did not move.|"
                 "The line might have given{when}, but for {who}."),
        Text::tr("{who} seized the enemy's banner{when}.|{foe} lost a banner to {who}{when}.|"
                 "{who} fought through to the banner of {foe}{when}, and took it."),
        Text::tr("{who} swore vengeance{when}, there in the press.|An oath of vengeance was sworn{when}, and {who} "
                 "swore it.|"
                 "{who} vowed{when} that {foe} would pay."),
        Text::tr(
            "{who} held a strong point against all comers{when}.|{who} took a stand{when} and would not be shifted.|"
            "There was one strong point that {foe} could not take, for {who} held it."),
        Text::tr("For a moment {who} had a clear shot at the enemy's leader.|"
                 "The ranks parted{when}, and gave {who} a clear sight of the enemy's leader."),
        Text::tr("{who} led a charge{when}.|{who} went at the enemy{when}, and others followed.|"
                 "A charge went in{when} with {who} at its head."),
        Text::tr("Cut off from all help, {who} stood firm.|{who} was cut off{when}, and fought on alone.|"
                 "The enemy closed around {who}{when}, who would not yield a step."),
    };
    return all.value((deed.bonus - 1) * deedsPerBonus + deed.deed - 1, all.first());
}

QString fallWordings(const Moment& moment, const TaleFacts& facts) {
    if (!moment.who.hero)
        return Text::tr("The leader of {side} fell{when}.|{side} lost a commander{when}.");
    if (facts.sides[moment.side].leader == moment.who.hero)
        return Text::tr(
            "{who}, who led {side}, was struck down{when}.|{side} saw {who} fall{when}, the leader of them all.|"
            "{who} fell{when} at the head of {side}.");
    return Text::tr("{who} was struck down{when}.|{who} went down in the press{when}.|{who} fell{when}.");
}

QString wordingsOf(const Moment& moment, const TaleFacts& facts) {
    using enum Moment::Kind;
    const bool bySomebody = !moment.whoName.isEmpty();
    switch (moment.kind) {
    case Deed: return deedWordings(moment.deed);
    case Shot:
        return Text::tr(
            "{who} took aim at {whom}{when}, and the shot went home.|A shot from {who} found {whom}{when}.");
    case DuelWon:
        return Text::tr("{who} met {whom} in single combat{when}, and it was {whom} who fell.|"
                        "{who} and {whom} fought hand to hand{when}, until {whom} went down.|"
                        "{whom} stood against {who} alone{when}, and was struck down.");
    case DuelDrawn:
        return Text::tr("{who} and {whom} met in single combat{when}, and both lived to tell of it.|"
                        "{who} traded blows with {whom}{when}, but neither could finish it.");
    case DuelFatal:
        return Text::tr("{who} and {whom} fought hand to hand{when}, and both fell.|"
                        "{who} met {whom} in single combat{when}, and they struck each other down.");
    case DuelRefused:
        return Text::tr("{who} called {whom} out{when}, and {whom} would not come.|"
                        "{whom} refused the challenge of {who}{when}, to the shame of {foe}.");
    case Fall: return fallWordings(moment, facts);
    case Left:
        return bySomebody ? Text::tr("{who} quit the field{when}, and left {side} to fight on.|{side} saw {who} leave "
                                     "the field{when}.")
                          : Text::tr("The leader of {side} quit the field{when}.");
    case Spell:
        return bySomebody ? Text::tr("{who} cast {what} upon {whom}{when}.|{who} turned to magic{when}, and worked "
                                     "{what} on {whom}.")
                          : Text::tr("{what} came upon {whom}{when}.|{whom} felt the force of {what}{when}.");
    case Drove:
        return bySomebody
                   ? Text::tr("{who} drove {whom} from the field{when}.|{whom} broke before {who}{when}, and ran.|"
                              "{who} put {whom} to flight{when}.|{whom} could not stand against {who}, and fled.")
                   : Text::tr("{whom} fled the field{when}.|{whom} broke and ran{when}.");
    case Slew:
        return bySomebody ? Text::tr("{who} made an end of {whom}{when}.|{whom} went down before {who}{when}.|"
                                     "{who} cut down {whom}{when}.|{who} left nothing of {whom} standing.")
                          : Text::tr("{whom} perished{when}.|That was the end of {whom}.");
    case Rallied: return Text::tr("{who} wavered{when}, then rallied.|{who} found heart again{when}.");
    case Stood:
        return Text::tr("{side} took the losses and stood firm.|The nerve of {side} was tried{when}, and it held.|"
                        "Hard pressed, {side} would not give way.");
    case FellBack:
        return Text::tr("At that {side} began to give ground, fighting at every step.|"
                        "{side} could bear no more, and began to fall back.|Step by step, {side} gave way.");
    case CalledOff:
        return Text::tr("The word went out for {side} to fall back.|{side} had orders to draw off, and obeyed.");
    case Arrival:
        return Text::tr("Help came to {side}{when}: {what}.|{what} came up{when} to join {side}.|"
                        "{what} reached the field{when}, on the side of {side}.");
    case TaskDone:
        return Text::tr("A few had a task of their own that day, “{what}”, and they saw it through.|"
                        "While the armies fought, the venture called “{what}” came off.");
    case TaskFailed:
        return Text::tr("A few had a task of their own that day, “{what}”, and it was beyond them.|"
                        "While the armies fought, the venture called “{what}” came to nothing.");
    default: return moment.wordings;
    }
}

bool isFeat(const Moment& moment) {
    using enum Moment::Kind;
    return moment.kind <= DuelRefused || (moment.kind >= Spell && moment.kind <= Stood) ||
           (moment.kind == Fall && moment.weight < 8);
}

/// The weightiest, with no hero, unit or kind of thing taking all the room.
std::vector<const Moment*> chosenFrom(const TaleFacts& facts, const TaleWriter& writer, int fullness) {
    const std::size_t mostFeats = fullness == barest ? 0 : 3;
    const std::size_t mostEvents = fullness == barest ? 0 : 4;
    std::vector<std::pair<qsizetype, const Moment*>> ranked;
    for (const Moment& moment : facts.moments) {
        if (moment.kind != MomentKind::Setting && moment.kind != MomentKind::BattleConsequences)
            ranked.emplace_back(moment.weight * qsizetype{8} + writer.draw(12, toText(ranked.size())), &moment);
    }
    sortStably(ranked, [](const auto& each) { return -each.first; });
    std::vector<const Moment*> chosen;
    std::size_t feats = 0;
    for (const auto& each : ranked) {
        const Moment& moment = *each.second;
        const bool feat = isFeat(moment);
        if (feat ? feats == mostFeats : chosen.size() - feats == mostEvents)
            continue;
        const auto alike = std::ranges::count(chosen, moment.kind, &Moment::kind);
        const auto repeats = [&](const Moment* other) {
            if (other->kind != moment.kind || moment.kind == MomentKind::Own)
                return false;
            return moment.kind == MomentKind::Deed
                       ? other->who == moment.who || other->deed == moment.deed
                       : moment.kind == MomentKind::Stood ||
                             (other->side == moment.side && other->whoName == moment.whoName);
        };
        const bool plenty = moment.kind == MomentKind::Deed || moment.kind == MomentKind::Own;
        if (std::ranges::any_of(chosen, repeats) || (alike >= 2 && !plenty))
            continue;
        chosen.push_back(&moment);
        feats += feat ? 1 : 0;
    }
    std::ranges::sort(chosen);
    return chosen;
}

/// A sentence on who had the better of it, and the entry after which it belongs.
struct Tide {
    std::size_t after = 0;
    TaleSentence about;
    QString wordings;
};

std::vector<Tide> tidesOf(const TaleFacts& facts) {
    const std::vector<TaleFacts::Standing>& all = facts.standings;
    if (all.empty())
        return {};
    const TaleFacts::Standing& last = all.back();
    const auto about = [](Topic topic, const TaleFacts::Standing& standing) {
        return TaleSentence{.topic = topic, .side = standing.ahead.value_or(FirstSide), .round = standing.round};
    };
    const std::optional<Side> winner = winnerOf({facts.sides[FirstSide].fate, facts.sides[SecondSide].fate});
    if (!last.ahead)
        return {{last.entry, about(Topic::Level, last),
                 Text::tr("Blow for blow, there was nothing to choose between them.|"
                          "Each side gave as good as it got.|The fighting itself favoured neither side.")}};
    if (last.ahead != winner)
        return {
            {last.entry, about(Topic::Ahead, last),
             Text::tr("By the count of blows, {side} had the better of it.|"
                      "{foe} had taken the worse of the fighting.|So far as blows went, the day belonged to {side}.")}};
    if (all.size() == 1)
        return {{0, about(Topic::Ahead, last),
                 Text::tr("The first clash went to {side}.|The lines met, and {foe} had the worst of it.|"
                          "{side} struck the harder when the lines met.")}};
    auto turn = all.end() - 1;
    while (turn != all.begin() && (turn - 1)->ahead == last.ahead)
        --turn;
    if (turn == all.begin())
        return {{0, about(Topic::AllTheWay, *turn),
                 Text::tr("{side} had the upper hand from the first clash, and never lost it.|"
                          "From the start the fight ran against {foe}.|"
                          "{side} took the advantage at once, and kept it.|"
                          "{foe} came off worse at the first meeting, and never made it good.|"
                          "It went badly for {foe} from the beginning.")}};
    const TaleFacts::Standing& before = *(turn - 1);
    const Tide turned{turn->entry, about(Topic::Turn, *turn),
                      before.ahead ? Text::tr("Then the battle turned, and {side} began to win it.|"
                                              "But {side} came back, and this time {foe} had no answer.|"
                                              "It did not last: the weight of the fight swung to {side}.")
                                   : Text::tr("Then {side} began to gain.|At last the balance tipped toward {side}.|"
                                              "Little by little, {side} got the upper hand.")};
    return {{before.entry, about(before.ahead ? Topic::Ahead : Topic::Level, before),
             before.ahead
                 ? Text::tr("For a time {side} had the better of it.|For a while it looked like a day for {side}.|"
                            "So far the fight was going against {foe}.")
                 : Text::tr("For a while neither side could master the other.|"
                            "The fight hung in the balance.|So far the two sides were evenly matched.")},
            turned};
}

void writeMoment(TaleWriter& writer, const TaleFacts& facts, const Moment& moment, const QString& when) {
    writer.write({.topic = Topic::Moment, .side = moment.side, .round = moment.round, .moment = moment},
                 wordingsOf(moment, facts),
                 {{"who", moment.whoName}, {"whom", moment.whomName}, {"what", moment.what}, {"when", when}});
}

} // namespace

void writeAll(TaleWriter& writer, const TaleFacts& facts, Moment::Kind kind) {
    constexpr int most = 3;
    int told = 0;
    for (const Moment& moment : facts.moments) {
        if (moment.kind == kind && told++ < most)
            writeMoment(writer, facts, moment, {});
    }
}

void writeCourse(TaleWriter& writer, const TaleFacts& facts, int fullness, std::vector<HeroIx>& toldFallen) {
    const qsizetype before = writer.words();
    const int rounds = facts.standings.empty() ? 0 : facts.standings.back().round;
    const std::vector<Tide> tides = tidesOf(facts);
    auto tide = tides.begin();
    const auto catchUp = [&](std::size_t entry) {
        for (; tide != tides.end() && tide->after < entry; ++tide)
            writer.write(tide->about, tide->wordings);
    };
    constexpr int longBattle = 6;
    if (rounds >= longBattle && fullness > barest)
        writer.write({.topic = Topic::Long, .round = rounds},
                     Text::tr("It was a long fight.|The struggle was slow to be decided.|They were long about it."));
    bool saidEarly = false;
    bool saidLate = false;
    for (const Moment* moment : chosenFrom(facts, writer, fullness)) {
        catchUp(moment->entry);
        QString when;
        if (rounds > 1 && moment->round == 1 && !std::exchange(saidEarly, true))
            when = writer.choose(Text::tr(" early on| in the first rush| at the outset"));
        else if (rounds > 2 && moment->round >= rounds && !std::exchange(saidLate, true))
            when = writer.choose(Text::tr(" near the end| late in the fight| toward the last"));
        writeMoment(writer, facts, *moment, when);
        using enum Moment::Kind;
        if (moment->who.hero && (moment->kind == Fall || moment->kind == DuelFatal))
            toldFallen.push_back(*moment->who.hero);
        if (moment->whom.hero && (moment->kind == DuelWon || moment->kind == DuelFatal))
            toldFallen.push_back(*moment->whom.hero);
    }
    catchUp(std::numeric_limits<std::size_t>::max());
    if (fullness == fullest && rounds == 1)
        writer.write({.topic = Topic::Brief, .round = rounds},
                     Text::tr("It was soon over.|One clash was all that it took.|There was no second clash."));
    if (fullness == fullest && writer.words() == before)
        writer.write({Topic::Unrecorded},
                     Text::tr("Of the fighting itself little is told, but the end of it is well known.|"
                              "No account of the blows has come down to us, only of how the day ended."));
    constexpr int ownParagraph = 25;
    if (writer.words() - before >= ownParagraph)
        writer.endParagraph();
}

} // namespace warledger::tale
