// The moments that a rated battle gives to its tale.
#include "core/systems/rated/View.h"
#include "core/view/tale/TaleRecorder.h"
#include <span>

namespace warledger::rated {
namespace {

/// Empty for one that makes no story.
QString settingOf(Circumstance circumstance) {
    using enum Circumstance;
    switch (circumstance) {
    case FoeOnMarch:
        return Text::tr("{side} caught {foe} on the march.|{foe} had no time to get out of marching order.");
    case AllyRouted: return Text::tr("{side} had already seen an ally put to flight.");
    case NightSight: return Text::tr("It was fought in the dark, and the dark hid nothing from {side}.");
    case HigherGround: return Text::tr("{side} had the higher ground.|{foe} would have to fight uphill.");
    case OwnGround: return Text::tr("It was just such country as {side} knew best.");
    case Woodcraft: return Text::tr("They met among trees, and the trees favoured {side}.");
    case MountsHampered: return Text::tr("It was no ground for the riders of {side}.");
    case Mire: return Text::tr("{side} had to wade through mire to fight at all.");
    case SnowOrSand: return Text::tr("The footing gave way under {side} at every step.");
    case Defile: return Text::tr("{side} held a narrow way.|{foe} could come at {side} by one narrow way only.");
    case DeepWater: return Text::tr("{foe} had deep water to cross.|Deep water lay between {foe} and {side}.");
    default: return {};
    }
}

QString wordingsOf(Exploit exploit) {
    return pick(exploit,
                {Text::tr("{side} knew the enemy's plan beforehand.|The plans of {foe} had found their way to {side}."),
                 Text::tr("Scouts had told {side} all that there was to know.|{side} had scouted the enemy well."),
                 Text::tr("Scouts had brought {side} some word of the enemy."),
                 Text::tr("{side} went in on false news.|What {side} had been told of the enemy was wrong."),
                 Text::tr("{side} struck from ambush.|{foe} walked into an ambush."),
                 Text::tr("The sentries of {foe} had been silenced, and gave no warning."),
                 Text::tr("{foe} had been robbed of a general before it began."),
                 Text::tr("One of the officers of {foe} had been put out of the way."),
                 Text::tr("The leader of {side} did a great deed in the sight of all."),
                 Text::tr("The leader of {side} tried for a great deed, and failed."),
                 Text::tr("A champion of {side} did a deed that put heart into the rest."),
                 Text::tr("A champion of {side} dared much, and it came to nothing.")});
}

QString clauseOf(Tactic tactic, const QString& side) {
    return fill(pick(tactic, {Text::tr("%1 came on headlong"), Text::tr("%1 went forward to the attack"),
                              Text::tr("%1 reached out for the flanks"), Text::tr("%1 laid a trap"),
                              Text::tr("%1 stood and waited"), Text::tr("%1 tried to slip away")}),
                side);
}

QString wordingsOf(const event::TacticsMet& met) {
    const QString both = met.tactics[FirstSide] == met.tactics[SecondSide]
                             ? clauseOf(met.tactics[FirstSide], Text::tr("both sides"))
                             : fill(Text::tr("%1, while %2"), clauseOf(met.tactics[FirstSide], "{side}"),
                                    clauseOf(met.tactics[SecondSide], "{foe}"));
    return fill(met.clashes ? Text::tr("%1.|When the time came, %1.") : Text::tr("%1, and so not a blow was struck."),
                both);
}

/// By the row of the table, which the losses show to anybody, and not by the margin, which may be a secret.
QString wordingsOf(const event::MarginRead& read) {
    const Lot& won = read.lots[read.winner];
    const Lot& lost = read.lots[foeOf(read.winner)];
    if (lost.move == Move::Routs)
        return Text::tr("When the lines met, {side} went through {foe} like a flood.|It was hardly a contest, so far "
                        "did {side} outfight {foe}.|"
                        "Nothing that {foe} tried could stop {side}.");
    if (won.move == Move::Retreats)
        return Text::tr("The two sides mauled each other until both had to draw breath, and {foe} had the worse of it.|"
                        "It was a bloody, grinding business, and {side} had only a little the better of it.");
    if (won.move == Move::Advances || lost.distance > 0)
        return Text::tr("{side} had much the better of the fighting.|The weight of {side} told, and {foe} felt it all "
                        "along the line.|"
                        "Once the lines met, the fight ran hard against {foe}.");
    return Text::tr(
        "It was a near thing, but {side} had the edge.|There was little between them, and that little favoured {side}.|"
        "{foe} came close, but {side} fought a shade the better.");
}

void note(TaleRecorder& recorder, Moment::Kind kind, Side side, const QString& wordings) {
    if (!wordings.isEmpty())
        recorder.note({.kind = kind, .side = side, .wordings = wordings});
}

void noteExploits(TaleRecorder& recorder, const event::ExploitsDone& done) {
    constexpr std::size_t most = 2;
    const auto same = [&](const event::ExploitsDone& later) { return later.side == done.side; };
    if (!recorder.secrets().showsStatistics(done.side) ||
        recorder.battle().isRevised<event::ExploitsDone>(recorder.position(), same))
        return;
    for (const Exploit one : std::span(done.exploits).last(std::min(most, done.exploits.size())))
        note(recorder, one < Exploit::Ambush ? Moment::Kind::Setting : Moment::Kind::Own, done.side, wordingsOf(one));
}

} // namespace

void RatedView::recount(TaleRecorder& recorder) const {
    using enum Moment::Kind;
    const Battle& battle = recorder.battle();
    for (const Side side : bothSides) {
        const auto& own = battle.setup().sides[side].options.get<RatedSide>();
        recorder.defends(side, has(own.circumstances, Circumstance::Stronghold) || own.besieged,
                         has(own.circumstances, Circumstance::Homeland));
        for (const Circumstance circumstance : own.circumstances)
            note(recorder, Setting, side,
                 recorder.secrets().showsStatistics(side) ? settingOf(circumstance) : QString());
    }
    recorder.read([&](const Entry& /*entry*/, const Event& event) {
        if (const auto* done = event.as<event::ExploitsDone>())
            noteExploits(recorder, *done);
        if (const auto* met = event.as<event::TacticsMet>())
            note(recorder, Own, FirstSide, wordingsOf(*met));
        if (event.is<event::TotalsTied>() && !battle.isRevised<event::TotalsTied>(recorder.position()))
            note(
                recorder, Own, FirstSide,
                Text::tr("For a long while neither side could move the other.|At first the two were exactly matched."));
        if (const auto* read = event.as<event::MarginRead>())
            note(recorder, Own, read->winner, wordingsOf(*read));
        if (const auto* mercy = event.as<event::MercyShown>();
            mercy && mercy->shown && !battle.isRevised<event::MercyShown>(recorder.position()))
            note(recorder, BattleConsequences, mercy->by,
                 Text::tr(
                     "{side} showed mercy, and many lived who might have died.|{side} held back from the slaughter."));
    });
}

} // namespace warledger::rated
