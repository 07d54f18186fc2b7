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
    case NightSight: return Text::tr("It was night, but {side} could see in the dark.");
    case HigherGround: return Text::tr("{side} had the higher ground.|{foe} would have to fight uphill.");
    case OwnGround: return Text::tr("It was just the kind of country that {side} knew best.");
    case Woodcraft: return Text::tr("They met among trees, and the trees favoured {side}.");
    case MountsHampered: return Text::tr("It was no ground for the riders of {side}.");
    case Mire: return Text::tr("{side} had to wade through mire to fight at all.");
    case SnowOrSand: return Text::tr("The footing gave way under {side} at every step.");
    case Defile: return Text::tr("{side} held a narrow way.|{foe} could come at {side} by a single narrow way.");
    case DeepWater: return Text::tr("{foe} had deep water to cross.|Deep water lay between {foe} and {side}.");
    default: return {};
    }
}

QString wordingsOf(Exploit exploit) {
    return pick(exploit, {Text::tr("{party} had learned the enemy’s plan, and brought it to {side}."),
                          Text::tr("{party} had scouted the enemy thoroughly for {side}."),
                          Text::tr("{party} had brought {side} some word of the enemy."),
                          Text::tr("{party} had been fed false news, and had passed it on to {side}."),
                          Text::tr("{party} had laid an ambush, and {foe} walked into it."),
                          Text::tr("{party} had silenced the sentries of {foe}."),
                          Text::tr("{party} had got to the general of {foe} before the lines met."),
                          Text::tr("{party} had robbed {foe} of an officer."),
                          Text::tr("{leader} did a great deed in the sight of all."),
                          Text::tr("{leader} tried for a great deed in the sight of all, but failed."),
                          Text::tr("{champion} put heart into {side} with a deed of daring."),
                          Text::tr("{champion} tried to put heart into {side} with a deed of daring, but failed.")});
}

QString clauseOf(Tactic tactic, const QString& side) {
    return fill(pick(tactic, {Text::tr("%1 came on headlong"), Text::tr("%1 went forward to the attack"),
                              Text::tr("%1 tried to turn the flanks"), Text::tr("%1 laid a trap"),
                              Text::tr("%1 stood and waited"), Text::tr("%1 tried to slip away")}),
                side);
}

QString wordingsOf(const event::TacticsMet& met) {
    const QString both = met.tactics[FirstSide] == met.tactics[SecondSide]
                             ? clauseOf(met.tactics[FirstSide], Text::tr("both sides"))
                             : fill(Text::tr("%1, while %2"), clauseOf(met.tactics[FirstSide], "{side}"),
                                    clauseOf(met.tactics[SecondSide], "{foe}"));
    if (met.clashes && std::ranges::count(met.tactics, Tactic::Withdraw) > 0)
        return fill(Text::tr("%1, but it came to blows all the same."), both);
    return fill(met.clashes ? QString("%1.") : Text::tr("%1, and not a blow was struck."), both);
}

/// By the row of the table, which the losses show to anybody, and not by the margin, which may be a secret.
QString wordingsOf(const event::MarginRead& read) {
    const Lot& won = read.lots[read.winner];
    const Lot& lost = read.lots[foeOf(read.winner)];
    if (lost.move == Move::Routs)
        return Text::tr("When the lines met, {side} drove straight through.|It was hardly a contest.|When the lines "
                        "met, nothing could stop {side}.");
    if (won.move == Move::Retreats)
        return Text::tr("The two sides mauled each other, and {side} had a little the better of it.|It was a bloody, "
                        "grinding business, with {side} a little ahead at the end of it.");
    if (won.move == Move::Advances || lost.distance > 0)
        return Text::tr("{side} had the better of the fighting.|Once the lines met, the fight ran against {foe}.");
    return Text::tr("When the lines met, {side} had the edge.|The fighting went narrowly in favour of {side}.");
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
        if (const auto* met = event.as<event::TacticsMet>()) {
            note(recorder, Own, FirstSide, wordingsOf(*met));
            if (!met->clashes)
                recorder.noBlows();
        }
        if (event.is<event::TotalsTied>() && !battle.isRevised<event::TotalsTied>(recorder.position()))
            note(
                recorder, Own, FirstSide,
                Text::tr("For a long while neither side could move the other.|At first the two were exactly matched."));
        if (const auto* read = event.as<event::MarginRead>())
            note(recorder, Own, read->winner, wordingsOf(*read));
        if (const auto* mercy = event.as<event::MercyShown>();
            mercy && mercy->shown && !battle.isRevised<event::MercyShown>(recorder.position()))
            note(recorder, BattleConsequences, mercy->by,
                 Text::tr("{side} showed mercy to the beaten.|{side} chose mercy over slaughter."));
    });
}

} // namespace warledger::rated
